import type { ReactNode } from "react";
import { ButtonLink } from "../button";

type Props = { page: number; pages: number; href: (page: number) => string };

export function Pager({ page, pages, href }: Props): ReactNode {
  if (pages <= 1) return null;
  return (
    <nav aria-label="Pages" className="mt-4 grid grid-cols-3 items-center">
      <div>{page > 1 && <ButtonLink href={href(page - 1)}>Previous</ButtonLink>}</div>
      <p className="text-center text-muted">
        Page {page} of {pages}
      </p>
      <div className="text-end">{page < pages && <ButtonLink href={href(page + 1)}>Next</ButtonLink>}</div>
    </nav>
  );
}
