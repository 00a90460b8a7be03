/** Environment modules, conda and containers: what sets a job's software up. */
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Modules and containers',
  emitter: 'shell',
  rules: [
    {
      id: 'modules.not-loaded',
      role: 'origin',
      cause: 'env.library',
      match: [
        'The following module\\(s\\) are unknown:(?: "%{module:filename})?',
        'exist but cannot be loaded as requested:(?: "%{module:filename})?',
        "Unable to locate a modulefile for '?%{module:filename}",
        'Cannot load module "%{module:filename}',
        "(?:Module '?|WARNING: )%{module:filename}'? (?:conflicts with the currently loaded|depends on one of the module|cannot be loaded due to)",
      ],
      tier: 'wrapper',
      priority: -3,
      blame: 'nobody',
      title: 'The module[[ {module}]] could not be loaded',
      explanation:
        'It does not exist here, needs another module first, or conflicts with one. The script went on without it.',
      unproved: 'The job may not have needed this module.',
      advice: [
        {
          text: 'Find its versions and what must be loaded first. Without Lmod, use module avail.',
          command: 'module spider {module}',
        },
        {
          text: 'Begin the job script with module purge, then load the compiler, the MPI and the rest, in that order.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'Lmod has detected the following error: The following module(s) are unknown: "fftw/3.3.8"',
        'Lmod has detected the following error: These module(s) or extension(s) exist but cannot be loaded as requested: "hdf5"',
        "ModuleCmd_Load.c(213):ERROR:105: Unable to locate a modulefile for 'openmpi/3.1'",
        'Lmod has detected the following error: Cannot load module "impi/2021" because these module(s) are loaded: openmpi',
        'WARNING: impi/2021 cannot be loaded due to a conflict.',
      ],
    },
    {
      id: 'modules.notice',
      role: 'harmless',
      match: [
        'Lmod is automatically replacing',
        'have been reloaded with a version change',
        'The following modules were not unloaded',
        'Due to MODULEPATH changes',
      ],
      title: 'The module system swapped modules',
      explanation: 'Loading one compiler or MPI replaces another, and the modules that depend on it.',
      examples: [
        'Lmod is automatically replacing "intel/2023" with "gcc/13".',
        'The following have been reloaded with a version change:',
        'The following modules were not unloaded:',
        'Due to MODULEPATH changes, the following have been reloaded:',
      ],
    },
    {
      id: 'conda.not-activated',
      role: 'origin',
      cause: 'env.executable',
      match: [
        "Your shell has not been properly configured to use 'conda",
        "CondaError: Run 'conda init' before",
        'Could not find conda environment|EnvironmentLocationNotFound',
      ],
      tier: 'wrapper',
      priority: -3,
      blame: 'nobody',
      title: 'The conda environment was not activated',
      explanation: 'The script went on with whichever Python came first on its PATH.',
      unproved: 'The job may have inherited the right environment all the same.',
      advice: [
        {
          text: "Put this before conda activate in the job script, and check the environment's name with conda env list.",
          command: 'source "$(conda info --base)/etc/profile.d/conda.sh"',
        },
      ],
      examples: [
        "CommandNotFoundError: Your shell has not been properly configured to use 'conda activate'.",
        "CondaError: Run 'conda init' before 'conda activate'",
        'EnvironmentNameNotFound: Could not find conda environment: train',
      ],
    },
    {
      id: 'container.image',
      role: 'origin',
      cause: 'env.executable',
      match: [
        'FATAL: .{0,80}could not open image',
        'pyxis: failed to import docker image',
        'pull access denied for',
        "the image's architecture \\S+ could not run on the host",
      ],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      blame: 'nobody',
      title: 'The container image could not be opened',
      explanation:
        'The image is missing on the node, could not be downloaded, or is for another kind of processor.',
      advice: [
        {
          text: 'Fetch the image beforehand to a shared file system, and give its full path. Compute nodes often have no access to the internet.',
        },
      ],
      examples: [
        'FATAL:   While checking container encryption: could not open image /work/app.sif: failed to retrieve path',
        'slurmstepd: error: pyxis: failed to import docker image',
        'docker: Error response from daemon: pull access denied for solver, repository does not exist',
        "FATAL:   the image's architecture (arm64) could not run on the host's (amd64)",
      ],
    },
    {
      id: 'container.program-missing',
      role: 'origin',
      cause: 'env.executable',
      match: [
        '"%{program:filename}": executable file not found in',
        'FATAL: stat %{program:filename}: no such file or directory',
        'enroot-switchroot: failed to execute: %{program:filename}: No such file or directory',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: '{program} was not found inside the container',
      explanation:
        'A container has its own files and PATH. It sees only those directories of the host that are bound into it.',
      advice: [
        {
          text: 'Give the path that the program has inside the image, or bind its directory with --bind (Apptainer) or -v (Docker).',
        },
      ],
      examples: [
        'FATAL:   "solver": executable file not found in $PATH',
        'FATAL:   stat /work/solver: no such file or directory',
        'slurmstepd: error: pyxis:     enroot-switchroot: failed to execute: /bin/sh: No such file or directory',
      ],
    },
    {
      id: 'container.not-started',
      role: 'origin',
      cause: 'env.executable',
      match: [
        'container creation failed: %{message}',
        'OCI runtime create failed: %{message}',
        "pyxis: (?<message>couldn't start container|container start failed)",
        '(?<message>Failed to mount \\w+ image.*)',
        '(?<message>Failed to create user namespace)',
      ],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      blame: 'nobody',
      title: 'The container did not start: {message}',
      explanation:
        'The container runtime failed before your program ran, often over a directory to bind or a missing privilege.',
      advice: [
        {
          text: 'Start the container on one compute node with a simple command such as true. Check that every directory to bind exists there.',
        },
        {
          who: 'admin',
          text: "Check the runtime's set-up on the node: loop devices, user namespaces and GPU hooks.",
        },
      ],
      examples: [
        "FATAL:   container creation failed: mount /data->/data error: mount source /data doesn't exist",
        'docker: Error response from daemon: OCI runtime create failed: unable to start container process',
        "slurmstepd: error: pyxis: couldn't start container",
        'ERROR  : Failed to mount ext3 image in (read only): Invalid argument',
        'ERROR  : Failed to create user namespace: user namespace disabled',
      ],
    },
    {
      id: 'container.pod-unreachable',
      emitter: 'launcher',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        '^Unable to connect to the server: %{message}',
        'error: (?:Internal error occurred: )?unable to upgrade connection: %{message}',
        '^Error from server(?: \\(\\w+\\))?: (?<message>(?:pods? |error dialing backend).*)',
      ],
      tier: 'specific-fault',
      priority: -9,
      blame: 'nobody',
      title: 'kubectl could not run a command in a pod: {message}',
      explanation:
        'The pod is not running, the API server is unreachable, or the account may not execute commands in pods.',
      advice: [
        {
          text: 'Check that every pod of the job is running before mpirun starts.',
          command: 'kubectl get pods',
        },
        {
          text: "Check that the launcher's account reaches the API server and has the permission.",
          command: 'kubectl auth can-i create pods --subresource=exec',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'Unable to connect to the server: dial tcp 10.96.0.1:443: i/o timeout',
        'error: unable to upgrade connection: container not found ("worker")',
        'Error from server (NotFound): pods "solver-worker-1" not found',
      ],
    },
    {
      id: 'container.out-of-memory',
      emitter: 'scheduler',
      role: 'origin',
      cause: 'memory.host',
      match: [
        '(?:[Rr]eason"?: "?|\\d/\\d )OOMKilled',
        '"OOMKilled": true',
        'The node was low on resource: memory',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'A container was killed for lack of memory',
      explanation:
        'It reached its own memory limit, or its node ran short. Files in /dev/shm count towards the limit.',
      advice: [
        { text: "Raise the container's limit: resources.limits.memory in Kubernetes, --memory in Docker." },
      ],
      replacesCauseAdvice: true,
      examples: [
        '      Reason:       OOMKilled',
        '"OOMKilled": true,',
        'Message: The node was low on resource: memory.',
      ],
      counterExamples: ['"OOMKilled": false,'],
    },
    {
      id: 'container.notice',
      role: 'harmless',
      match: [
        'underlay of \\S+ required more than',
        'WARNING: (?:Skipping mount|Could not find any nv files)',
        'INFO: .{0,40}(?:squashfuse|fuse2fs|gocryptfs) not found',
      ],
      title: 'The container runtime warned and went on',
      explanation: 'Apptainer and Singularity mention optional mounts and tools that they do without.',
      examples: [
        'WARNING: underlay of /etc/localtime required more than 50 (77) bind mounts',
        'WARNING: Could not find any nv files on this host!',
        'INFO:    gocryptfs not found, will not be able to use gocryptfs',
      ],
    },
  ],
} satisfies RulePack;
