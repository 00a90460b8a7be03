import type { BlockRun } from '../../scan/select-blocks.ts';
import type { MatchRanges, Query, Row, RowRequest, SearchTerm } from '../../viewer/query.ts';
import { RowReader } from '../../viewer/row-reader.ts';
import { SearchTermMatcher } from '../../viewer/search-terms.ts';
import type { CountListener, ViewerApi } from '../../viewer/worker-api.ts';
import type { WorkerState } from '../worker-state.ts';

export class ViewerService implements ViewerApi {
  private readonly state: WorkerState;

  constructor(state: WorkerState) {
    this.state = state;
  }

  async countRows(runs: BlockRun[], query: Query, onCounts?: CountListener): Promise<number[]> {
    return new RowReader(await this.state.scanner, query).countRows(runs, onCounts);
  }

  async readRows(request: RowRequest, onProgress?: (fraction: number) => void): Promise<Row[]> {
    return new RowReader(await this.state.scanner, request.query).readRows(request, onProgress);
  }

  findMatchRanges(texts: string[], term: SearchTerm): Promise<MatchRanges[]> {
    const matcher = new SearchTermMatcher(term);
    return Promise.resolve(texts.map((text) => matcher.findMatchRanges(text)));
  }
}
