// Runs before the app, in a script of its own and in ES5, so that any browser can parse it.
(function () {
  // The smallest module that holds a SIMD instruction: (func (drop (i8x16.splat (i32.const 0)))).
  // prettier-ignore
  var SIMD_MODULE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11];
  var OLD_BROWSER_MESSAGE = 'This browser is too old for Firstfault, or lacks a feature that it needs.';

  function getSupportError() {
    // The first came with Firefox 115, the second with Chrome 111.
    var isRecent = 'toSorted' in Array.prototype && CSS.supports('color', 'color-mix(in srgb, red, red)');
    if (!isRecent || !('ReadableStreamBYOBReader' in window)) return OLD_BROWSER_MESSAGE;
    if (!('WebAssembly' in window))
      return 'Firstfault needs WebAssembly, which is switched off in this browser.';
    if (WebAssembly.validate(new Uint8Array(SIMD_MODULE))) return '';
    return 'Firstfault needs WebAssembly SIMD, which this browser or its processor does not offer.';
  }

  var supportError = getSupportError();

  /** @param {ErrorEvent} event */
  function recordSyntaxError(event) {
    if (event.error instanceof SyntaxError) supportError = supportError || OLD_BROWSER_MESSAGE;
  }

  // The app's script has been parsed and run by the time the document is loaded.
  window.addEventListener('error', recordSyntaxError);
  document.addEventListener('DOMContentLoaded', function () {
    window.removeEventListener('error', recordSyntaxError);
    if (!supportError) return;
    var message = document.createElement('p');
    message.setAttribute('role', 'alert');
    message.style.cssText = 'max-width: 36em; margin: 4em auto; padding: 0 1em; font: 18px/1.5 sans-serif';
    message.textContent =
      supportError +
      ' Open this page in Firefox 115, Chrome 111 or a later version. On a cluster, "module avail firefox" may list one;' +
      ' or copy this page and the log to your own computer.';
    document.body.textContent = '';
    document.body.appendChild(message);
  });
})();
