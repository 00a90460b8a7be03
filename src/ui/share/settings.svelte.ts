import type { Replacement } from '../../share/redact/placeholders.ts';
import type { RedactionSettings } from '../../share/redact/redact.ts';

const excludeValue = (values: readonly string[], excluded: string): string[] =>
  values.filter((value) => value.toLowerCase() !== excluded.toLowerCase());

/** The user's changes to the default redaction of one job. They are never stored. */
export class RedactionChoices {
  keepPaths = $state(false);
  private keptValues = $state.raw<string[]>([]);
  private hiddenValues = $state.raw<string[]>([]);

  get settings(): RedactionSettings {
    return { keepPaths: this.keepPaths, keptValues: this.keptValues, hiddenValues: this.hiddenValues };
  }

  togglePaths(): void {
    this.keepPaths = !this.keepPaths;
  }

  toggleValue({ kind, original, isKept }: Replacement): void {
    if (kind === 'hidden') this.hiddenValues = excludeValue(this.hiddenValues, original);
    else this.keptValues = isKept ? excludeValue(this.keptValues, original) : [...this.keptValues, original];
  }

  hideValue(value: string): void {
    this.hiddenValues = [...this.hiddenValues, value];
  }
}

class ShareSettings {
  /** Off by default, since a help desk needs node names. */
  hideNodes = $state(false);
  /** URL of the site's hosted copy. If set, it is the base URL of permalinks. */
  publicAddress = $state<string>();
  private current?: { jobId: string; choices: RedactionChoices };

  /** Discards the choices of any other job. */
  getChoices(jobId: string): RedactionChoices {
    if (this.current?.jobId !== jobId) this.current = { jobId, choices: new RedactionChoices() };
    return this.current.choices;
  }
}

export const shareSettings = new ShareSettings();
