/** The body of a session of kind `jobs`: a batch's diagnoses, without their logs. */
import * as v from 'valibot';
import { InputError } from '../input/source.ts';
import { DiagnosisSchema } from '../share/schema.ts';

const BatchBody = v.object({
  results: v.array(
    v.object({
      name: v.string(),
      id: v.optional(v.string()),
      diagnosis: DiagnosisSchema,
      times: v.optional(
        v.object({ first: v.number(), last: v.number(), isFileTime: v.optional(v.boolean()) }),
      ),
    }),
  ),
  /** Files that produced no result. */
  leftOver: v.array(v.object({ name: v.string(), reason: v.string() })),
  /** The number of jobs found. A cancelled batch has fewer `results`. */
  total: v.number(),
});
export type BatchBody = v.InferOutput<typeof BatchBody>;

export function parseBatchBody(body: unknown): BatchBody {
  const { success, output } = v.safeParse(BatchBody, body);
  if (!success)
    throw new InputError(
      'This table is damaged and cannot be opened. Drop its logs again; the other sessions are unharmed.',
    );
  return output;
}
