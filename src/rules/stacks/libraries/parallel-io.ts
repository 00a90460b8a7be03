import { CHECK_QUOTA } from '../../advice/debugging.ts';
import { BAD_INPUT, MISSING_INPUT, OWN_ERROR } from '../../advice/program-errors.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'HDF5, NetCDF and MPI-IO',
  emitter: 'application',
  rules: [
    {
      id: 'hdf5.error',
      ...OWN_ERROR,
      tier: 'crash',
      priority: 4,
      fatal: false,
      confidence: 'likely',
      match: [
        'HDF5-DIAG: Error detected in (?:HDF5 )?\\([^)]*\\)(?: MPI-process %{rank}\\b)?(?:%{gap}#000: \\S+ line \\d+ in %{message})?',
      ],
      title: 'An HDF5 call failed in {who}[[: {message}]]',
      explanation:
        'HDF5 prints its stack of errors and returns to the program, which may or may not go on. The last numbered entry of the first stack is the reason.',
      advice: [
        {
          text: 'Read the last numbered entry of the first stack. Later stacks usually come from using the handle that the first call failed to give.',
        },
        {
          text: 'In parallel, every rank must create files, groups and data sets with the same arguments, and no selection may reach outside its data set.',
        },
      ],
      examples: [
        "HDF5-DIAG: Error detected in HDF5 (1.14.3) MPI-process 6:\n  #000: H5D.c line 1390 in H5Dwrite(): can't write data",
      ],
    },
    {
      id: 'romio.file-system-prefix',
      role: 'origin',
      cause: 'storage.io',
      match: ['specified filesystem prefix is not supported', 'Specified filesystem is not available'],
      tier: 'specific-fault',
      blame: 'nobody',
      title: 'MPI-IO does not support the file system that a file name selects',
      explanation:
        'ROMIO reads the text before a colon in a file name as the type of the file system, as in ufs:out.nc.',
      advice: [
        {
          text: 'Remove the colons from the file name, such as those of a time stamp, or put ufs: before it.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['The specified filesystem prefix is not supported in this library:\n    out_12:00.nc'],
    },
    {
      id: 'hdf5.cannot-lock',
      role: 'origin',
      cause: 'storage.io',
      tier: 'specific-fault',
      priority: 9,
      confidence: 'certain',
      blame: 'nobody',
      match: [
        'unable to (?:lock|flock) (?:the )?file, errno = \\d+',
        'file locking disabled on this file system',
        'file is already open for write',
      ],
      title: 'HDF5 could not lock a file',
      explanation:
        'HDF5 locks each file that it opens. Either another process has the file open (errno 11), or the file system has no locks (errno 37, 38 or 524).',
      advice: [
        {
          text: 'Make sure that no other job, viewer or rank has the file open. Several ranks may write one file only through the MPI-IO driver.',
        },
        {
          text: 'If only one process writes, switch the locks off in the job script.',
          command: 'export HDF5_USE_FILE_LOCKING=FALSE',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        "OSError: Unable to open file (unable to lock file, errno = 11, error message = 'Resource temporarily unavailable')",
      ],
    },
    {
      id: 'io.missing-file',
      ...MISSING_INPUT,
      tier: 'program-error',
      priority: 3,
      fatal: false,
      confidence: 'likely',
      match: [
        "unable to open file: name = '(?<path>[^']+)', errno = 2\\b",
        'MPI_ERR_NO_SUCH_FILE',
        'ADIOI_\\w+\\(\\d+\\)\\.*: File %{path} does not exist',
        'MPI_File_open.{0,80}File does not exist',
      ],
      marks: 'missing-input',
      title: '{who} could not find [[{path}, ]]a required file',
      examples: [
        "  #004: H5FDsec2.c line 352 in H5FD__sec2_open(): unable to open file: name = 'mesh.h5', errno = 2, error message = 'No such file or directory'",
      ],
    },
    {
      id: 'io.damaged-file',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: 4,
      fatal: false,
      confidence: 'likely',
      blame: 'nobody',
      match: [
        '(?<message>file signature not found)',
        '(?<message>truncated file: eof = \\d+)',
        '(?<message>bad object header version number|incorrect metadata checksum after all read attempts)',
        '(?<message>NetCDF: (?:Unknown file format|File likely truncated))',
        '(?<message>PytorchStreamReader failed reading zip archive)',
      ],
      title: 'A data file is damaged or of another format ({message})',
      explanation:
        'A job that is killed, or runs out of disk, while writing leaves such a file behind. It may also still be being written.',
      advice: [
        {
          text: 'Check the size and kind of the file, and go back to the checkpoint before it or copy it again.',
          command: 'ls -lL {path}; file -L {path}',
        },
        CHECK_QUOTA,
      ],
      examples: [
        'OSError: Unable to open file (truncated file: eof = 4096, sblock->base_addr = 0, stored_eof = 812000)',
      ],
    },
    {
      id: 'hdf5.write-failed',
      role: 'origin',
      cause: 'storage.io',
      tier: 'program-error',
      priority: 3,
      match: [
        '\\bfile (?:write|read) failed: time =',
        'MPI_File_(?:write|read|sync|set_size)\\w* failed',
        'MPI_ERR_IO\\b',
        'Other I/O error',
        'mca_fbtl_posix_p(?:write|read)v: error in',
        'NetCDF: I/O failure',
      ],
      title: 'The file system failed a read or write of {who}',
      explanation:
        'The I/O library passed on an error from the file system. A full disk or quota is the commonest reason, a failing server the next.',
      advice: [CHECK_QUOTA],
      examples: ['  #007: H5FDmpio.c line 1636 in H5FD__mpio_write(): MPI_File_write_at failed'],
    },
    {
      id: 'netcdf.error',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: 3,
      fatal: false,
      confidence: 'likely',
      match: [
        "NetCDF: (?<message>(?:Variable not found|Attribute not found|Invalid (?:dimension ID|argument)|Not a valid (?:ID|data type)|Index exceeds dimension bound|Start\\+count exceeds|Numeric conversion not representable|String match to name in use|Operation not allowed in|Write to read only|Name contains illegal|Parallel operation on file opened|Attempt(?:ing)? to use feature that was not turned on|HDF error|Can't open HDF5 attribute).{0,60})",
      ],
      title: 'A NetCDF call failed in {who}: {message}',
      explanation:
        'Most often the file lacks a variable or has other dimensions than the program expects. "HDF error" hides a fault in the layer below, such as a lock, a damaged file or a full disk.',
      advice: [
        {
          text: "Compare the file's variables, dimensions and times with what the program's input asks for.",
          command: 'ncdump -h {path}',
        },
        {
          text: 'For "HDF error", check your quota, delete old output of the same name, and try HDF5_USE_FILE_LOCKING=FALSE.',
        },
      ],
      examples: [' NetCDF: Start+count exceeds dimension bound'],
    },
    {
      id: 'netcdf.format-limit',
      ...BAD_INPUT,
      match: ['One or more variable sizes violate format constraints'],
      title: 'A variable is too large for this NetCDF format',
      explanation:
        'The classic and 64-bit-offset formats hold no more than 2 or 4 GiB in one variable or record.',
      advice: [
        {
          text: 'Write NetCDF-4 or CDF-5 (64-bit data) instead. In CESM and E3SM, set PIO_NETCDF_FORMAT to 64bit_data.',
        },
      ],
      examples: ['NetCDF: One or more variable sizes violate format constraints'],
    },
    {
      id: 'io.library-error',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: 0,
      match: [
        'PIO: FATAL ERROR: Aborting\\.\\.\\. %{message}',
        'Abort with message %{message} in file \\S+ at line',
        'pio_support::pio_die:: myrank= ?-?\\d+ : ERROR: %{message}',
        '\\[ADIOS2 (?:EXCEPTION|ERROR)\\] %{message}',
      ],
      title: 'The I/O library stopped {who}: {message}',
      advice: [
        {
          text: 'Find the file and variable that the message names, and check that they exist and have the shape that the run expects.',
        },
        CHECK_QUOTA,
      ],
      examples: [
        'Abort with message Specified netCDF file does not exist in file pioc_support.c at line 2831',
      ],
    },
    {
      id: 'mpi-io.cannot-lock',
      role: 'origin',
      cause: 'storage.io',
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      match: [
        'File locking failed in ADIOI_\\w+',
        'This requires fcntl\\(2\\) to be implemented',
        'ADIOI_(?:Set_lock|GEN_SetLock)\\w*:',
      ],
      title: 'MPI-IO could not lock a file',
      explanation:
        'MPI-IO locks parts of a file while it writes, and this file system is mounted without locks.',
      advice: [
        {
          text: 'Write to the parallel scratch file system. Or switch off data sieving, which is what needs the locks.',
          command:
            "printf 'romio_ds_write disable\\nromio_ds_read disable\\n' > hints; export ROMIO_HINTS=$PWD/hints",
        },
        { who: 'admin', text: 'Mount Lustre with the flock option. For NFS, run lockd and mount with noac.' },
      ],
      replacesCauseAdvice: true,
      examples: [
        'File locking failed in ADIOI_Set_lock(fd 14,cmd F_SETLKW/7,type F_WRLCK/1,whence 0) with return value FFFFFFFF and errno 25.',
      ],
    },
    {
      id: 'io.lock-failed',
      role: 'origin',
      cause: 'storage.io',
      tier: 'specific-fault',
      priority: -3,
      match: [
        '(?i)(?:failed|unable) to (?:acquire|obtain|get) (?:a |the )?file lock',
        '\\bflock\\b.{0,60}(?:Function not implemented|errno ?= ?(?:37|38|524)\\b)',
        'mca_fbtl_posix_lock\\(\\)',
        'OperationalError\\)?:? (?:database is locked|disk I/O error|locking protocol)',
      ],
      title: '{who} could not lock a file',
      explanation:
        'Either another process holds the lock, or this file system does not support locks, as is common on network mounts.',
      advice: [
        {
          text: "Keep the file on another file system, such as the parallel scratch or the node's own disk, and let only one process write it.",
        },
      ],
      replacesCauseAdvice: true,
      examples: ['sqlite3.OperationalError: database is locked'],
    },
    {
      id: 'io.mount-lost',
      role: 'origin',
      cause: 'storage.io',
      match: [
        "Transport endpoint is not connected: '/",
        "(?:cannot (?:access|open|stat|create)|open|chdir).{0,20} '?/\\S+ .{0,20}Transport endpoint is not connected",
        'Communication error on send|Structure needs cleaning',
      ],
      tier: 'specific-fault',
      priority: -5,
      title: '{who} lost a file system',
      explanation: 'The node can no longer reach the server behind this path, or the file system is damaged.',
      advice: [{ text: 'Submit again. If it happens twice, tell the site the path, the node and the time.' }],
      examples: [
        "OSError: [Errno 107] Transport endpoint is not connected: '/data/a.tar'",
        "ls: cannot access '/data': Transport endpoint is not connected",
        'forrtl: Communication error on send',
      ],
    },
    {
      id: 'mpi-io.cannot-open',
      role: 'origin',
      cause: 'storage.io',
      match: [
        'ADIOI?_\\w+\\(\\d+\\)\\.*: (?<message>Access denied to file|Invalid file name|Read-only file or filesystem)',
      ],
      tier: 'program-error',
      priority: 4,
      blame: 'nobody',
      title: 'MPI-IO could not open a file: {message}',
      explanation:
        'The directory is missing or closed to you on at least one node. MPI-IO also reads what stands before a colon in a name as a file-system type.',
      advice: [
        { text: 'Check that every node can write in that directory, and keep colons out of the name.' },
      ],
      examples: ['ADIOI_UFS_OPEN(102): Access denied to file /work/out.nc'],
    },
    {
      id: 'hdf5.closing',
      role: 'knock-on',
      fatal: false,
      match: ['HDF5: infinite loop closing library'],
      title: 'HDF5 could not close its files at exit',
      explanation: 'The program ended with files still open, usually because of an earlier error.',
      examples: ['HDF5: infinite loop closing library'],
    },
    {
      id: 'hdf5.error-stack',
      role: 'knock-on',
      fatal: false,
      match: ['#\\d{3}: \\S+ line \\d+ in H5', '^major: [A-Z]', '^minor: [A-Z]'],
      title: 'HDF5 listed the calls that failed',
      explanation: 'Each entry hands the error of the next one up to its caller.',
      examples: [
        '  #001: H5VLcallback.c line 3500 in H5VL_file_open(): open failed\n    major: Virtual Object Layer',
      ],
    },
  ],
} satisfies RulePack;
