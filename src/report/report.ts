/** A diagnosis with rendered text: the format of "Export JSON" and the input of every view and ticket. */
import type { ChainStep, Conclusion, Diagnosis, Remark } from '../model/diagnosis.ts';

export const REPORT_VERSION = 2;

export interface Step {
  who: 'user' | 'admin';
  text: string;
  command?: string;
  /** The site whose rule file defined this step. */
  site?: string;
}

export interface RenderedText {
  title: string;
  explanation: string;
}

export interface Verdict extends Conclusion, RenderedText {
  /** Claims that the log cannot prove. */
  unproved: string[];
  advice: Step[];
  remarks: (Remark & RenderedText)[];
  /** The rule is not loaded, so the text is that of its cause. */
  ruleMissing?: true;
}

export interface Report extends Diagnosis {
  version: typeof REPORT_VERSION;
  verdict: Verdict;
  alternatives: Verdict[];
  chain: (ChainStep & RenderedText)[];
}
