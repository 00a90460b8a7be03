import type { RulePack } from './rule.ts';
import applicationsEarthSystem from './stacks/applications/earth-system.ts';
import applicationsElectronicStructure from './stacks/applications/electronic-structure.ts';
import applicationsEndings from './stacks/applications/endings.ts';
import applicationsEngineering from './stacks/applications/engineering.ts';
import applicationsMolecularDynamics from './stacks/applications/molecular-dynamics.ts';
import applicationsPhysics from './stacks/applications/physics.ts';
import applicationsStarts from './stacks/applications/starts.ts';
import applicationsTraining from './stacks/applications/training.ts';
import applicationsWorkerFrameworks from './stacks/applications/worker-frameworks.ts';
import applicationsWrf from './stacks/applications/wrf.ts';
import crayAlps from './stacks/cray/alps.ts';
import crayMpich from './stacks/cray/mpich.ts';
import crayMpt from './stacks/cray/mpt.ts';
import crayPals from './stacks/cray/pals.ts';
import dapl from './stacks/dapl/dapl.ts';
import fallbacksComponents from './stacks/fallbacks/components.ts';
import fallbacksTopics from './stacks/fallbacks/topics.ts';
import flux from './stacks/flux/flux.ts';
import generalAnomalies from './stacks/general/anomalies.ts';
import generalEndings from './stacks/general/endings.ts';
import generalErrors from './stacks/general/errors.ts';
import generalGuesses from './stacks/general/guesses.ts';
import generalOutcomes from './stacks/general/outcomes.ts';
import generalScriptReports from './stacks/general/script-reports.ts';
import gpuDriverLog from './stacks/gpu/driver-log.ts';
import gpuErrorCodes from './stacks/gpu/error-codes.ts';
import gpuFaults from './stacks/gpu/faults.ts';
import gpuMemory from './stacks/gpu/memory.ts';
import gpuOtherVendors from './stacks/gpu/other-vendors.ts';
import gpuSetup from './stacks/gpu/setup.ts';
import hydraCommandLine from './stacks/hydra/command-line.ts';
import hydraEndings from './stacks/hydra/endings.ts';
import hydraInternal from './stacks/hydra/internal.ts';
import hydraLaunch from './stacks/hydra/launch.ts';
import hydraMpd from './stacks/hydra/mpd.ts';
import hydraUsage from './stacks/hydra/usage.ts';
import intelMpiLauncher from './stacks/intel-mpi/launcher.ts';
import intelMpiLibrary from './stacks/intel-mpi/library.ts';
import libfabric from './stacks/libfabric/libfabric.ts';
import librariesCheckers from './stacks/libraries/checkers.ts';
import librariesNumerical from './stacks/libraries/numerical.ts';
import librariesParallelIo from './stacks/libraries/parallel-io.ts';
import librariesPetsc from './stacks/libraries/petsc.ts';
import librariesProgrammingModels from './stacks/libraries/programming-models.ts';
import librariesTestHarnesses from './stacks/libraries/test-harnesses.ts';
import lsf from './stacks/lsf/lsf.ts';
import mpichAborts from './stacks/mpich/aborts.ts';
import mpichOfi from './stacks/mpich/ofi.ts';
import mpichP4 from './stacks/mpich/p4.ts';
import mpichPlatformMpi from './stacks/mpich/platform-mpi.ts';
import mpichPmi from './stacks/mpich/pmi.ts';
import mpichResources from './stacks/mpich/resources.ts';
import mpichUsage from './stacks/mpich/usage.ts';
import msMpi from './stacks/ms-mpi/ms-mpi.ts';
import mvapich from './stacks/mvapich/mvapich.ts';
import ncclNetwork from './stacks/nccl/network.ts';
import ncclNode from './stacks/nccl/node.ts';
import openMpiCalls from './stacks/open-mpi/calls.ts';
import openMpiCrashes from './stacks/open-mpi/crashes.ts';
import openMpiDaemons from './stacks/open-mpi/daemons.ts';
import openMpiEndings from './stacks/open-mpi/endings.ts';
import openMpiInit from './stacks/open-mpi/init.ts';
import openMpiNotices from './stacks/open-mpi/notices.ts';
import openMpiOpenib from './stacks/open-mpi/openib.ts';
import openMpiPlacement from './stacks/open-mpi/placement.ts';
import openMpiStart from './stacks/open-mpi/start.ts';
import openMpiTransports from './stacks/open-mpi/transports.ts';
import openMpiUsage from './stacks/open-mpi/usage.ts';
import oscMpiexec from './stacks/osc-mpiexec/osc-mpiexec.ts';
import pbs from './stacks/pbs/pbs.ts';
import pbsRecords from './stacks/pbs/records.ts';
import pmix from './stacks/pmix/pmix.ts';
import psm from './stacks/psm/psm.ts';
import runtimesCAndCxx from './stacks/runtimes/c-and-cxx.ts';
import runtimesFortran from './stacks/runtimes/fortran.ts';
import runtimesHandles from './stacks/runtimes/handles.ts';
import runtimesIntelFortran from './stacks/runtimes/intel-fortran.ts';
import runtimesOtherLanguages from './stacks/runtimes/other-languages.ts';
import runtimesPython from './stacks/runtimes/python.ts';
import runtimesThreads from './stacks/runtimes/threads.ts';
import sge from './stacks/sge/sge.ts';
import slurmEndings from './stacks/slurm/endings.ts';
import slurmLaunch from './stacks/slurm/launch.ts';
import slurmMpiPlugins from './stacks/slurm/mpi-plugins.ts';
import slurmRecords from './stacks/slurm/records.ts';
import slurmRequests from './stacks/slurm/requests.ts';
import systemCrashOwners from './stacks/system/crash-owners.ts';
import systemEnvironments from './stacks/system/environments.ts';
import systemKernel from './stacks/system/kernel.ts';
import systemLaunchLines from './stacks/system/launch-lines.ts';
import systemLegacyMpis from './stacks/system/legacy-mpis.ts';
import systemLoader from './stacks/system/loader.ts';
import systemOtherSchedulers from './stacks/system/other-schedulers.ts';
import systemScriptNoise from './stacks/system/script-noise.ts';
import systemShell from './stacks/system/shell.ts';
import systemSsh from './stacks/system/ssh.ts';
import torchCollectives from './stacks/torch/collectives.ts';
import torchHorovodAndDeepspeed from './stacks/torch/horovod-and-deepspeed.ts';
import torchRendezvous from './stacks/torch/rendezvous.ts';
import torchTorchrun from './stacks/torch/torchrun.ts';
import ucxSetup from './stacks/ucx/setup.ts';
import ucxTransfers from './stacks/ucx/transfers.ts';
import verbs from './stacks/verbs/verbs.ts';

/** Every file under `stacks/`, sorted by path. `test/unit/built-in-packs.test.ts` checks both. */
export const BUILT_IN_PACKS: RulePack[] = [
  applicationsEarthSystem,
  applicationsElectronicStructure,
  applicationsEndings,
  applicationsEngineering,
  applicationsMolecularDynamics,
  applicationsPhysics,
  applicationsStarts,
  applicationsTraining,
  applicationsWorkerFrameworks,
  applicationsWrf,
  crayAlps,
  crayMpich,
  crayMpt,
  crayPals,
  dapl,
  fallbacksComponents,
  fallbacksTopics,
  flux,
  generalAnomalies,
  generalEndings,
  generalErrors,
  generalGuesses,
  generalOutcomes,
  generalScriptReports,
  gpuDriverLog,
  gpuErrorCodes,
  gpuFaults,
  gpuMemory,
  gpuOtherVendors,
  gpuSetup,
  hydraCommandLine,
  hydraEndings,
  hydraInternal,
  hydraLaunch,
  hydraMpd,
  hydraUsage,
  intelMpiLauncher,
  intelMpiLibrary,
  libfabric,
  librariesCheckers,
  librariesNumerical,
  librariesParallelIo,
  librariesPetsc,
  librariesProgrammingModels,
  librariesTestHarnesses,
  lsf,
  mpichAborts,
  mpichOfi,
  mpichP4,
  mpichPlatformMpi,
  mpichPmi,
  mpichResources,
  mpichUsage,
  msMpi,
  mvapich,
  ncclNetwork,
  ncclNode,
  openMpiCalls,
  openMpiCrashes,
  openMpiDaemons,
  openMpiEndings,
  openMpiInit,
  openMpiNotices,
  openMpiOpenib,
  openMpiPlacement,
  openMpiStart,
  openMpiTransports,
  openMpiUsage,
  oscMpiexec,
  pbs,
  pbsRecords,
  pmix,
  psm,
  runtimesCAndCxx,
  runtimesFortran,
  runtimesHandles,
  runtimesIntelFortran,
  runtimesOtherLanguages,
  runtimesPython,
  runtimesThreads,
  sge,
  slurmEndings,
  slurmLaunch,
  slurmMpiPlugins,
  slurmRecords,
  slurmRequests,
  systemCrashOwners,
  systemEnvironments,
  systemKernel,
  systemLaunchLines,
  systemLegacyMpis,
  systemLoader,
  systemOtherSchedulers,
  systemScriptNoise,
  systemShell,
  systemSsh,
  torchCollectives,
  torchHorovodAndDeepspeed,
  torchRendezvous,
  torchTorchrun,
  ucxSetup,
  ucxTransfers,
  verbs,
];
