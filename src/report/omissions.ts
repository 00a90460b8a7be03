/** Labels for the data that a link may omit. The keys are part of the link format. */
export const OMISSIONS = {
  files: 'the full list of files',
  reasoning: 'the reasoning',
  context: 'lines around the evidence',
  plot: 'the plot',
  anomalies: 'anomalies in the numbers',
  alternatives: 'other possible causes',
  victims: 'the names of victims and bystanders',
  'long-lines': 'the ends of long lines',
  evidence: 'further evidence',
  chain: 'steps of the chain',
  culprits: 'the names of further culprits',
  values: 'values quoted in the advice',
};
export type Omission = keyof typeof OMISSIONS;

export const formatOmissions = (leftOut: Omission[]): string =>
  new Intl.ListFormat('en-GB').format(leftOut.map((omission) => OMISSIONS[omission]));
