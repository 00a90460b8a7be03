/** The viewer's search and display settings. They outlast the component, which a change of tab unmounts. */
export class ViewerSettings {
  searchText = $state('');
  /** `searchText` is a regular expression. */
  isPattern = $state(false);
  isWrapped = $state(true);
  isOriginal = $state(false);
}

const settingsByJobId: Partial<Record<string, ViewerSettings>> = {};

export const getViewerSettings = (jobId: string): ViewerSettings =>
  (settingsByJobId[jobId] ??= new ViewerSettings());
