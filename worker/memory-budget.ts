import type { Job, SubjectJob } from "../tasks/jobs.ts";

/** Its code and heap, and the dataset that it read last. */
const THREAD_BYTES = 200e6;
/** The stored matrix, the array's own copy, its standardised values and the solver's copies, 8 bytes a value each. */
const BYTES_PER_VALUE = 40;
/** A file's size is not known before it is read: this covers 400 samples by 55,000 genes. */
const VALUES_ASSUMED = 22e6;

export function memoryNeeded({ values = VALUES_ASSUMED, bytesHeld = 0 }: Job & Partial<SubjectJob>): number {
  return THREAD_BYTES + BYTES_PER_VALUE * values + bytesHeld;
}

/** Starts jobs in order, as their memory becomes free. One that needs more than there is runs alone. */
export class MemoryBudget {
  readonly total: number;
  private used = 0;
  private readonly waiting: { bytes: number; start: () => void }[] = [];

  constructor(total: number) {
    this.total = total;
  }

  async run<T>(bytes: number, job: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      this.waiting.push({ bytes, start });
      this.admit();
    });
    try {
      return await job();
    } finally {
      this.used -= bytes;
      this.admit();
    }
  }

  private admit(): void {
    while (this.waiting.length > 0 && (this.used === 0 || this.used + this.waiting[0].bytes <= this.total)) {
      const [{ bytes, start }] = this.waiting.splice(0, 1);
      this.used += bytes;
      start();
    }
  }
}
