/** The active site files: one provided with the deployment, and one loaded by the user. */
import { InputError, type InputFile } from '../../input/source.ts';
import { findTemplateWarning } from '../../report/validate-templates.ts';
import { BUILT_IN_PACKS } from '../../rules/built-in.ts';
import { RuleRegistry } from '../../rules/registry.ts';
import type { Site } from '../../rules/site-schema.ts';
import { createSitePack, readSite, SITE_BLOCK, SITE_FILE } from '../../rules/site.ts';
import { engine } from '../../hosts/browser/engine.ts';
import { embedInPageSource } from '../offline/page-source.ts';
import { IS_SERVED } from '../offline/service-worker.ts';
import { shareSettings } from '../share/settings.svelte.ts';
import { rules } from '../state/rules.svelte.ts';
import { storeSite, readStoredSiteFile } from './site-storage.ts';

/** Scans wait for the site's rules, so an unresponsive server or IndexedDB must time out. */
const FETCH_TIMEOUT_MS = 5000;
const STORAGE_TIMEOUT_MS = 1500;

const raceStorageTimeout = <T>(operation: Promise<T>): Promise<T | undefined> =>
  Promise.race([operation, new Promise<undefined>((resolve) => setTimeout(resolve, STORAGE_TIMEOUT_MS))]);

const readSiteFile = (file: InputFile): Promise<Site> => readSite(file, (pack) => engine.validatePack(pack));

function listWarnings({ name }: InputFile, site: Site): string[] {
  const warning = findTemplateWarning(name, createSitePack(site), BUILT_IN_PACKS);
  return warning ? [`${warning}\nIts rules apply all the same.`] : [];
}

async function fetchProvidedSiteFile(): Promise<InputFile | undefined> {
  const embeddedJson = document.getElementById(SITE_BLOCK)?.textContent;
  if (embeddedJson) return { name: 'The site file in this page', blob: new Blob([embeddedJson]) };
  if (!IS_SERVED) return undefined;
  try {
    const response = await fetch(SITE_FILE, {
      cache: 'no-cache',
      signal: AbortSignal.timeout(FETCH_TIMEOUT_MS),
    });
    // Some servers respond to unknown paths with status 200 and an HTML page.
    const exists = response.ok && !response.headers.get('content-type')?.includes('html');
    return exists ? { name: SITE_FILE, blob: await response.blob() } : undefined;
  } catch {
    return undefined;
  }
}

class SiteState {
  provided = $state.raw<Site>();
  loaded = $state.raw<Site>();
  /** Storing the loaded file failed or timed out. */
  isUnsaved = $state(false);
  /** Why a site file failed to load at start-up, or which of its placeholders are unknown. */
  loadErrors = $state.raw<string[]>([]);
  /** `loaded` overrides a `provided` site of the same name, so that a site can test its next version. */
  readonly all = $derived(
    [this.provided?.name === this.loaded?.name ? undefined : this.provided, this.loaded].filter(
      (site) => site !== undefined,
    ),
  );
  /** Never rejects. */
  readonly ready = this.initialize();

  private async initialize(): Promise<void> {
    const providedPromise = fetchProvidedSiteFile().then((file) => this.loadStartupFile('provided', file));
    const storedFilePromise = readStoredSiteFile();
    // After the timeout the stored file is still applied, but scans no longer wait for it.
    const loadedPromise = storedFilePromise.then((file) => this.loadStartupFile('loaded', file));
    if (await raceStorageTimeout(storedFilePromise)) await loadedPromise;
    await providedPromise;
    if (this.provided) embedInPageSource(SITE_BLOCK, this.provided);
  }

  private async loadStartupFile(slot: 'provided' | 'loaded', file?: InputFile): Promise<void> {
    if (!file) return;
    try {
      const site = await readSiteFile(file);
      this[slot] ??= site;
      this.loadErrors = [...this.loadErrors, ...listWarnings(file, site)];
      this.applyRules();
    } catch (error) {
      const { message } = error as Error;
      const loadError = error instanceof InputError ? message : `${file.name} was not loaded. ${message}`;
      this.loadErrors = [...this.loadErrors, `${loadError}\nThe built-in rules work as usual.`];
    }
  }

  /** Throws an `InputError` and leaves the state unchanged if `file` is invalid. */
  async load(file: InputFile): Promise<void> {
    const site = await readSiteFile(file);
    this.isUnsaved = !(await raceStorageTimeout(storeSite(site)));
    this.loaded = site;
    this.loadErrors = listWarnings(file, site);
    this.applyRules();
  }

  async unload(): Promise<void> {
    await raceStorageTimeout(storeSite(undefined));
    this.loaded = undefined;
    this.applyRules();
  }

  private applyRules(): void {
    const overriddenIds = this.loaded?.rules?.map(({ id }) => id) ?? [];
    const sitePacks = this.all.map((site) =>
      site === this.loaded
        ? createSitePack(site)
        : createSitePack({ ...site, rules: site.rules?.filter(({ id }) => !overriddenIds.includes(id)) }),
    );
    const packs = [...sitePacks, ...BUILT_IN_PACKS];
    engine.loadRules(packs);
    rules.registry = new RuleRegistry(packs);
    shareSettings.publicAddress = this.all.findLast((site) => site.publicAddress)?.publicAddress;
  }
}

export const sites = new SiteState();
