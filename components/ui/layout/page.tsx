import type { ReactNode } from "react";

const WIDTHS = { narrow: "max-w-3xl", normal: "max-w-5xl", broad: "max-w-7xl", wide: "max-w-[100rem]" };

export function Page({ width = "normal", children }: { width?: keyof typeof WIDTHS; children: ReactNode }): ReactNode {
  return <div className={`mx-auto px-4 pt-6 pb-16 sm:px-8 ${WIDTHS[width]}`}>{children}</div>;
}

type HeaderProps = { title: ReactNode; description?: ReactNode; actions?: ReactNode };

export function PageHeader({ title, description, actions }: HeaderProps): ReactNode {
  return (
    <div className="mb-5 flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-80">
        <h1 dir="auto" className="w-fit max-w-full font-semibold font-serif text-[1.75rem] leading-tight">
          {title}
        </h1>
        {description && <div className="mt-1 text-muted">{description}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2 print:hidden">{actions}</div>}
    </div>
  );
}
