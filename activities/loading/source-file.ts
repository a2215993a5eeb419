import type { LocalFile } from "../../catalog/dataset.ts";
import type { DatasetRequest, InputHash } from "../../store/tables/run.ts";
import type { Context } from "../../tasks/context.ts";

/** A file whose hash is known. Its bytes are fetched only if they have to be read. */
export interface SourceFile extends InputHash {
  fetch(): Promise<LocalFile>;
  /** Takes a download out of the store. */
  discard?(): Promise<void>;
}

export interface SourceContext extends Context, Pick<DatasetRequest, "uploads"> {
  run: string;
  /** An empty folder, removed when the dataset is loaded. */
  scratch: string;
  /** Gets the hash of each local file that is opened, by its path. */
  localFiles?: Map<string, string>;
  /** Called for a file that can't be had now. The dataset may load without it, but is not then reused. */
  onMissed?(): void;
  /** What earlier runs downloaded is downloaded again. */
  refresh?: boolean;
  /** No platform's annotation is downloaded. */
  isOffline?: boolean;
}
