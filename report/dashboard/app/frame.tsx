import type { ComponentChildren, JSX } from "preact";
import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { SOURCE } from "../../../page/load.ts";
import { DATA_FOLDER, type Overview, type Source } from "../../../page/payloads.ts";
import { links, useRoute } from "../../../page/route.ts";
import { Pending } from "../../../page/ui/notice.tsx";

const HOW_TO_SEND: Record<Source, string> = {
  page: "To share this report, send index.html: it holds everything and needs no network.",
  folder: `To share this report, zip index.html with the folder “${DATA_FOLDER}”. Alone, it shows the overview.`,
  server: "To share this report, send the index.html of the run's export.",
};

/** What surrounds every view. */
export function Frame({ overview, children }: { overview?: Overview; children: ComponentChildren }): JSX.Element {
  const { parts } = useRoute();
  const [fault, forgetFault] = useErrorBoundary((error) => reportError(error));
  useLayoutEffect(() => fault && forgetFault(), [parts.join("/")]);
  const current = (view?: string): "page" | undefined => (parts[0] === view ? "page" : undefined);
  return (
    <>
      <header class="bar">
        <span class="brand">Matryoshka</span>
        <nav aria-label="Report">
          {overview && (
            <>
              <a href={links.overview()} aria-current={current()}>
                Overview
              </a>
              <a href={links.methods} aria-current={current("methods")}>
                Methods
              </a>
            </>
          )}
          {SOURCE === "server" && <a href="/runs/">All runs</a>}
        </nav>
        <ThemeSwitch />
      </header>
      <main>{fault ? <Pending error={`This view could not be drawn: ${fault}`} /> : children}</main>
      {overview && (
        <footer>
          <p>
            {HOW_TO_SEND[SOURCE]} The report includes sample ids and expression values. Matryoshka {overview.version} is
            a research screening tool, not a diagnostic device. Run {overview.run}.
          </p>
        </footer>
      )}
    </>
  );
}

const THEME_KEY = "matryoshka-colours";

/** A browser may refuse storage, above all to a page on disk. The choice then lasts until the page is left. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function ThemeSwitch(): JSX.Element {
  const [chosen, choose] = useState(() => withStorage((storage) => storage.getItem(THEME_KEY)));
  const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen ?? "";
  }, [chosen]);
  function flip(): void {
    const next = isDark ? "light" : "dark";
    withStorage((storage) => storage.setItem(THEME_KEY, next));
    choose(next);
  }
  return (
    <button type="button" onClick={flip} aria-label={`${isDark ? "Light" : "Dark"} colours`}>
      {isDark ? "Light" : "Dark"}
    </button>
  );
}
