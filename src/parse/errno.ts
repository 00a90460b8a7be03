/** The Linux error numbers that tell a cause, with the C library's text for each. */
const ERRNO_TEXTS = new Map([
  [2, 'No such file or directory'],
  [3, 'No such process'],
  [12, 'Cannot allocate memory'],
  [13, 'Permission denied'],
  [19, 'No such device'],
  [23, 'Too many open files in system'],
  [24, 'Too many open files'],
  [28, 'No space left on device'],
  [30, 'Read-only file system'],
  [32, 'Broken pipe'],
  [101, 'Network is unreachable'],
  [104, 'Connection reset by peer'],
  [110, 'Connection timed out'],
  [111, 'Connection refused'],
  [113, 'No route to host'],
  [116, 'Stale file handle'],
  [122, 'Disk quota exceeded'],
  [125, 'Operation canceled'],
]);

/** Other result codes, such as `ret=-12`, are not errnos in every library. */
const NUMERIC_ERRNO = /\b(?:errno ?[=:(]? ?|Unknown error )-?(\d{1,3})\b/i;

/** Inserts the text of the first numeric errno in `message`, unless the message has it already. */
export function decodeErrno(message: string): string {
  return message.replace(NUMERIC_ERRNO, (match, number: string) => {
    const text = ERRNO_TEXTS.get(Number(number));
    return text && !message.includes(text) ? `${match} [${text}]` : match;
  });
}
