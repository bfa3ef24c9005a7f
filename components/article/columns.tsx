import type { ComponentProps, ReactNode } from "react";

type Props = { contents: ReactNode; head: ReactNode; panel: ReactNode; pinned?: boolean; children: ReactNode };

// The header and the tabs take 6.625rem.
const PINNED = "screen:lg:h-[calc(100dvh-6.625rem)] screen:lg:*:overflow-y-auto";
const FLOWING = "lg:*:not-nth-2:sticky lg:*:not-nth-2:top-0 lg:*:not-nth-2:h-dvh";

/**
 * Contents, article and panel. On a wide screen the sides stay in view while the page scrolls. With `pinned` the page
 * stands still and each column scrolls, so that buttons at the panel's foot never leave the window.
 */
export function Columns({ contents, head, panel, pinned, children }: Props): ReactNode {
  return (
    <div
      className={`screen:lg:grid screen:lg:grid-cols-[minmax(0,1fr)_26rem] screen:xl:grid-cols-[14.5rem_minmax(0,1fr)_29rem] ${pinned ? PINNED : FLOWING}`}
    >
      <div className="screen:xl:block hidden space-y-6 overflow-y-auto py-8 ps-8 pe-2">{contents}</div>
      <div className="relative scroll-py-8 px-4 pt-7 pb-16 sm:px-8 print:p-0">
        <article className="mx-auto max-w-[42rem] print:max-w-none">
          <header className="mb-4 space-y-3">{head}</header>
          {children}
        </article>
      </div>
      {panel}
    </div>
  );
}

/** With `sheet`, a narrow screen shows it over the foot of the window instead of below the article. */
export function Panel({ sheet, ...props }: { sheet: boolean } & ComponentProps<"aside">): ReactNode {
  const narrow = sheet
    ? "max-lg:sticky max-lg:bottom-0 max-lg:z-20 max-lg:max-h-[62dvh] max-lg:rounded-t-xl max-lg:shadow-[0_-6px_24px_#0003]"
    : "";
  return (
    <aside
      className={`relative flex min-h-0 flex-col border-t bg-card outline-none lg:border-s lg:border-t-0 print:hidden max-lg:[&_kbd]:hidden ${narrow}`}
      {...props}
    />
  );
}

export function PanelBody({ children }: { children: ReactNode }): ReactNode {
  return <div className="relative min-h-0 flex-1 space-y-4 overflow-y-auto px-4 pb-5 sm:px-6">{children}</div>;
}

export function PanelHead({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex min-h-13 shrink-0 items-center justify-between gap-2 px-4 sm:px-6">{children}</div>;
}
