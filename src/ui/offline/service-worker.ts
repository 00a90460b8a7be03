export const IS_SERVED = location.protocol.startsWith('http');

/** Makes a served copy installable, and able to load with the network off. */
export function registerServiceWorker(): void {
  // Browsers offer service workers only over HTTPS and on loopback.
  if (!IS_SERVED || !('serviceWorker' in navigator) || import.meta.env.DEV) return;
  // A page under another name than index.html is its own scope, from which the worker learns that name.
  const scope = location.origin + location.pathname.replace(/\/index\.html$/, '/');
  navigator.serviceWorker.register('firstfault-sw.js', { scope }).then(
    () => {
      // The manifest's `start_url` is the directory.
      if (scope.endsWith('/')) linkManifest();
    },
    () => {
      // firstfault-sw.js is not deployed, or storage is blocked. The page works without it.
    },
  );
}

/** Added at run time: a static link would cause a failed request from `file://` or a standalone `index.html`. */
function linkManifest(): void {
  const link = document.createElement('link');
  link.rel = 'manifest';
  link.href = 'firstfault.webmanifest';
  // Without this the manifest is fetched with no cookies, which fails behind a portal's login.
  link.crossOrigin = 'use-credentials';
  document.head.append(link);
}
