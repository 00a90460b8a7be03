import { getErrorMessage } from '../input/source.ts';
import { HELP, parseOptions, USAGE, UsageError } from './options.ts';
import { EXIT_STATUS, printErrors, writeOutput } from './output.ts';

/** Each mode is imported on demand, so that it does not initialise the modules of the other. */
export async function runCommand(): Promise<void> {
  let errorStatus = EXIT_STATUS.error;
  try {
    const options = parseOptions(process.argv.slice(2));
    if (options.shouldPrintHelp) return await writeOutput(`${HELP}\n`);
    if (options.hasInput) process.exit(await (await import('./run-diagnosis.ts')).runDiagnosis(options));
    errorStatus = EXIT_STATUS.failure;
    await (await import('./run-page.ts')).runPageCommand(options);
  } catch (error) {
    const isUsageError = error instanceof UsageError;
    const hint = isUsageError ? `\n\n${USAGE}\n\nfirstfault --help lists the options.` : '';
    await printErrors([getErrorMessage(error) + hint]);
    process.exit(isUsageError ? EXIT_STATUS.error : errorStatus);
  }
}
