/** Resolves to whether `text` was copied. Requires a user gesture. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Insecure contexts (`http://`) have no Clipboard API; fall back to a synthetic copy event.
    const setClipboardData = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', setClipboardData);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', setClipboardData);
    return copied;
  }
}
