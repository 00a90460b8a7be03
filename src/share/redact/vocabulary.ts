/** The allow-list of redaction: words that identify nobody. It must contain no personal name. */

const toSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Programs, libraries and vendors. */
export const SOFTWARE_WORDS = toSet(
  `abaqus abinit accelerate adios amazon amber amd amrex anaconda ansys aocc aocl apex aprun apptainer arm ase aws awk
   bash binutils blas blis boost btl bzip castep cce ccl cesm cgroup charm charmm clang cmake comsol conda containerd
   cp2k cpe cray craype csh cublas cuda cudatoolkit cudnn cufft cupy curl cusolver cxi cython dask deepspeed docker
   easybuild efa eigen elpa enroot esmf espresso fftw firstfault flang fluent flux foam gamess gaussian gcc gcccore gdb gfortran
   git github gitlab glibc gloo gmx gnu gpaw grep gromacs gsl gzip hcoll hdf hfi hip horovod hpcg hpcx hpe hpl
   huggingface hwloc hydra hypre ibm ibverbs icc icpc icx ifort ifx impi infiniband intel intelmpi ipython java jax
   jsrun julia jupyter keras kokkos lammps lapack libfabric libsci lightning linux llama llvm lmod lmp lsf lustre magma
   mamba mambaforge matlab matplotlib megatron mellanox metis micromamba miniconda miniforge mkl mlnx mlx mpi mpicc
   mpich mpiexec mpif mpirun mpt mumps munge mvapich mysql namd nccl nek nemo netcdf numba numpy nvcc nvhpc nvidia nvml
   nwchem ofed ofi ompi omp oneapi opal openblas openfoam openib openmm openmp openmpi openpmix openssl openucx orca
   orte orted pals pandas paraview parmetis pbs perl petsc pgi pip plumed pmi pmix podman postgres prrte prte prted
   prterun psm pyscf pytest python pytorch pyxis qe qmcpack quantum ray rccl rdma redis rocm rsync sacct salloc sbatch
   scalapack scancel scipy scontrol scotch scp sed sge siesta singularity skimage sklearn slepc slurm slurmd slurmstepd
   spack spectrum squeue srun ssh starccm systemd tar tbb tcsh tensorboard tensorflow torch torque torchinductor torchrun
   torchvision transformers trilinos triton ubuntu ucc ucx valgrind vasp vllm vtk wandb wget wrf xarray xla xpmem zlib zsh
   adios alps amrclaw armpl arpack autoconf automake berkeleygw cantera cdo cgal cgns chapel cntk compilers conduit cpmd
   crystal cutensor dakota darshan dealii dftb dmapp dolfin dolfinx eccodes emacs exciting fenics firedrake foss gasnet gdal
   gdrcopy geant gmp gompi gpi grace hoomd hpctoolkit iimpi iompi jasper knem libaec libevent libffi libgcc libint libjpeg
   libpciaccess libpng libtool libunwind libxc libxml libxsmm likwid lua materialsstudio mfem molcas molpro moose mpfr mpip
   ncl nco ncurses ncview nektar nlopt numactl nvshmem octave octopus openmolcas openpbs papi pnetcdf precice psi pycuda qchem
   raja rocblas rust scalasca scikit scorep sharp simgrid spglib suitesparse sundials superlu swig szip tcl turbomole udreg
   ugni umpire wannier wps xalt xtb yambo
   acfl allinea amplifier atp globalarrays gni hmpt iccifort imkl pc perftools prgenv relion smpi unified vtune xe yaksa`,
);

/** Directory names, and the words of which file names and option values are composed. */
const TECHNICAL_WORDS = `
   aarch ack activate adam adamw addr aio allgather alloc allreduce alltoall amd api app appl archive arg array
   async attention auto aux avx backend backtrace backup barrier base baseline batch bcast bench benchmark
   bert bf bin binary bind blob block board boot bootstrap boundary broadwell btl buffer bug build bus byte
   cache cascadelake case cd cell centos cfg cgroup channel checkpoint chk chmod ckpt class cli client cloud
   cluster cmd code col coll collect collective com comm command common compat compile compiler component
   compute conf config configure console constant container context contrib control controldict core cosine cp
   cpp cpu cpuinfo cpuset crt csv ctrl ctx current cwd cxx cyclic daemon darwin dat data database dataset db dbg
   ddp debian debug decompose default demo demux density deps dev devel develop device dict dim dir directory
   disk dist distributed doc domain double download dp driver dso dtype dump dynamic eb echo elastic embedding
   encoder energy engine env environment epilog epilogue epoch equil err error etc eth eval evaluation example exclusive
   exe exec executable exit exp experiment export ext extension extern external fabric faq fault fd field file
   filesystem final finalize float flow fluid force fork fortran fp frame framework fs fsdp ftp function gb gen generic
   geometry gib global gpt gpu graph gres grid group hash haswell header heap helper highmem history home host
   hostfile hostlist hostname hpc http https hub hugepage hwthread ib icelake id idx image img impl incar
   include index indices inf info init initial input install instance int interactive interface internal io ip
   ipc issue iter iteration jf job jobid json kb kernel key kib krb latency latest launch launcher layer ld
   ldd learn length level lib libexec libibverbs library license limit link list ln load loader local
   localhost lock log login loop loss lr ls lto machine machinefile main manager map master matrix max mb mca
   md media melt mem meminfo memlock memory mesh message meta method metric mib min misc mkdir mnt mod mode
   model module modulefile mom monitor mount mpid mqueue msg mtl multi multiprocessing mv name namelist nan native
   net netmod network nic node nodefile nodelist normal npt null num numa nvme nvt ob obj object offline
   online op opt optim optimizer option orig os osc out outcar outfile output pack package page parallel param
   parameter parse part particle partition patch path pe peer perf phase pid pipe pipeline pkg platform plot
   plugin pm pml poll poly pool port poscar posix post potcar potential ppc ppn ppr pre precision prep preprocess pretrain
   priv proc process processor prod production prof profile prog program project prolog protocol prov provider
   proxy pseudo pthread pts public pull purge pwd py pycache query queue quota random rank raw rc rdzv record
   redhat ref reference region regular relax release remote rendezvous repo report request resnet resource
   restart result rhel ring rm rocky root rpc rsl run runner runtime sample sandbox sbin scale scf sched
   scheduler schema scratch script sdk security seed segment self sem sequence serial server service session
   setenv setting setup sh shard share shm shmem signal sim simple simulation site size skylake sles slice
   slot sm smi snap snapshot sock socket soft software solution solve solver source spec spool sqlite src ssd
   ssl stable stack stage staging standard startup stat state static status std stderr stdin stdout step
   storage store stream string structure submit subset suite summary support suse sw swap sweep symbol sync synchronous sys
   system table tag target task tb tcp temp template tensor test text thread time timeout tls tmp tmpdir tmpfs
   token tokenizer tool toolkit top topo topol topology trace traceback train traj trajectory transport trial
   tune tutorial type ucp ucs uct udp ui ulimit unit unix unlimited unload unset update upload urandom url
   user usr utf util uverbs vader val valid validation value var variable vector velocity venv verbose verbs
   version view virtual vocab volume wall walltime warn warning water wave weight wiki work workdir worker
   workflow workspace world wrapper www xml yaml zen zero`;

/** Words that follow "by", "user", "password" or an option in the prose of messages. */
const ENGLISH_WORDS = `abort about above accept access account active add address admin administrator after again all allocate
   allocation allow already also an and another any application are argument as assert at attempt authentication
   author authorization available bad be because been before begin being best between big both bound but by call can
   cancel cancelled cannot change charge check clean close complete connect connection contact continue copy correct could
   count crash create date deadline define delete denied detect did different disable do does done down due during each
   either empty enable end enough enter entry equal exceed exception execute execution exist expect expire fail failure
   false fast fatal find finish first fix flag follow for format found free from full general generate get given good
   guest had handle has have hello help here high how idle if ignore illegal in incorrect instead interrupt into invalid is
   it its kill large last later line lost low make many match maximum may me member memory minimum mismatch miss missing
   more must my need new next no nobody none nor not note now number of off ok old on one only open operation or other
   our over own owner pass password pending per permission please possible preempt present previous print priority
   private problem prompt provide read ready reason receive refuse reject remove require requeue reset resolve retry
   return running same save second secret see segmentation select send set shell short should show single skip slow
   small so some space specified specify start stop success successful such suspend sum terminate than that the their then
   there these this those to too total true try two unable unavailable undefined under unexpected unknown unless
   unsupported up usage use used verify via wait was we were when where which while with within without would write wrong yes you
   your`;

const KNOWN_WORDS = new Set([...SOFTWARE_WORDS, ...toSet(TECHNICAL_WORDS), ...toSet(ENGLISH_WORDS)]);

/** Extensions of source code and libraries, whose file names are not chosen per user. */
const CODE_EXTENSIONS = 'a|c|cc|cpp|cu|cuh|cxx|dll|dylib|f|f\\d\\d|go|h|hh|hpp|hxx|inl|jl|py|pyx|rs|so|tcc';
const DATA_EXTENSIONS =
  'arrow|bak|bash|bat|bin|bp|bz2|cfg|cgns|chk|cif|ckpt|cmake|com|conf|cpt|csh|csv|cub|cube|dat|data|db|dcd|dump|edr|' +
  'err|exe|exo|fa|fasta|fastq|fchk|fits|gjf|gro|grb2?|grib2?|gz|h5|h5ad|hdf5?|html?|img|in|ini|inp|input|ipynb|jar|jpe?g|' +
  'js|jsonl?|lmp|lock|log|lua|m|mat|md|mdp|mod|msh|nc4?|nml|np[yz]|o|onnx|out|output|parquet|pbs|pdb|pdf|pickle|pid|pkl|' +
  'pl|png|psf|pth?|r|restart|rst|safetensors|sbatch|sh|sif|slurm|sock|sqsh|stderr|stdout|stl|tar|tgz|tiff?|tmp|toml|top|' +
  'tpr|trr|tsv|txt|upf|vt[kpu]|x|xml|xtc|xyz|xz|ya?ml|zarr|zip|zst|[oe]\\d+';

export const CODE_FILE_SUFFIX = new RegExp(`\\.(?:${CODE_EXTENSIONS})(?:\\.\\d+)*$`, 'i');
export const FILE_SUFFIX = new RegExp(`\\.(?:${CODE_EXTENSIONS}|${DATA_EXTENSIONS})(?:\\.\\d+)*$`, 'i');

export function isKnownWord(word: string): boolean {
  const lowerCase = word.toLowerCase();
  if (KNOWN_WORDS.has(lowerCase)) return true;
  // Short stems are excluded: "jobs" is a plural, but "ates" and "toed" may be logins.
  const [, stem = '', suffix] = /^(.{3,}?)(s|es|ed|ing)$/.exec(lowerCase) ?? [];
  if (suffix === 's') return KNOWN_WORDS.has(stem);
  return KNOWN_WORDS.has(`${stem}e`) || (stem.length > 3 && KNOWN_WORDS.has(stem));
}

/** A word of a name, with the digits that follow it. */
export const NAME_WORD = /\p{L}+\d*/gu;

/** `x86`, `gcc12` and `polyMesh` are known. `td8469` and `m1234` are not: short words with long numbers are logins. */
export function isKnownNameWord(word: string): boolean {
  const letters = word.replace(/\d+$/, '');
  if (letters.length <= 2 && word.length - letters.length > 2) return false;
  if (letters.length === 1 || isKnownWord(letters)) return true;
  const parts = letters.split(/(?<=[a-z])(?=[A-Z])/);
  return parts.length > 1 && parts.every(isKnownWord);
}

/** Returns whether every word of `name` is on the allow-list. */
export const isKnownName = (name: string): boolean => (name.match(NAME_WORD) ?? []).every(isKnownNameWord);
