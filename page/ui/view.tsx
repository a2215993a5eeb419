import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { links, useRoute } from "../route.ts";

// A view is drawn only once its data has loaded, too late for the browser to restore the reader's place.
history.scrollRestoration = "manual";
addEventListener("click", () => history.replaceState({ scrollY }, ""), { capture: true });
// A second press on a link changes no address, but must still lead to its place.
addEventListener("click", ({ target }) => {
  const link = (target as Element).closest("a");
  if (link?.href === location.href) goTo(new URLSearchParams(link.hash.split("?")[1]).get("at"));
});
addEventListener("popstate", ({ state }) => state && scrollTo(0, state.scrollY));

function goTo(id?: string | null): void {
  const section = id ? document.getElementById(id) : undefined;
  section?.scrollIntoView();
  section?.focus({ preventScroll: true });
}

interface ViewProps {
  title: string;
  /** The tab's title, where the heading alone would not tell it from others. */
  tabTitle?: string;
  above?: ComponentChildren;
  subtitle?: ComponentChildren;
  beside?: ComponentChildren;
  children?: ComponentChildren;
}

export function View({ title, tabTitle = title, above, subtitle, beside, children }: ViewProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  const { at } = useRoute().params;
  useLayoutEffect(() => {
    document.title = `${tabTitle} · Matryoshka`;
  }, [tabTitle]);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, history.state?.scrollY ?? 0);
  }, []);
  useLayoutEffect(() => {
    if (!history.state) goTo(at);
  }, [location.hash]);
  return (
    <>
      {above && (
        <nav class="trail" aria-label="Where you are">
          {above}
        </nav>
      )}
      <div class="title">
        <div>
          <h1 ref={heading} tabIndex={-1} data-subject={tabTitle === title ? title : undefined}>
            {title}
          </h1>
          {subtitle && <p class="quiet">{subtitle}</p>}
        </div>
        {beside}
      </div>
      {children}
    </>
  );
}

export function NotFound({ what }: { what: string }): JSX.Element {
  return (
    <View title="Not found" subtitle={what}>
      <a href={links.overview()}>Go to the overview</a>
    </View>
  );
}
