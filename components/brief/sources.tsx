import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "#components/ui/card";
import { Disclosure } from "#components/ui/disclosure";
import { Checkbox, TextField } from "#components/ui/field";
import { plural } from "#lib/domain/text/plural";
import { type BriefState, field } from "./brief-field";
import { type FindDocuments, LeaveOut } from "./leave-out";

export type SourceChoices = {
  collections: { id: string; name: string; documents: number }[];
  /** The name of the search service, if one is set up. */
  web: string | null;
  findDocuments: FindDocuments;
};

export function Sources({ initial, brief, choices }: BriefState & { choices: SourceChoices }): ReactNode {
  const setUp = (
    <Link prefetch={false} href="/settings/search" className="link">
      Set up a search service
    </Link>
  );
  const library = (
    <Link prefetch={false} href="/library" className="link text-xs">
      Add documents
    </Link>
  );
  return (
    <Card title="Sources" aside={library} className="pb-2 sm:px-5 sm:pt-5">
      <fieldset aria-label="Sources" className="grid min-w-0 gap-x-4 gap-y-2 sm:grid-cols-2">
        {choices.collections.map(({ id, name, documents }) => (
          <Checkbox
            key={id}
            name="collectionIds"
            value={id}
            label={name}
            hint={plural(documents, "document")}
            defaultChecked={initial.collectionIds.includes(id)}
          />
        ))}
        <Checkbox
          {...field("wikipedia")}
          defaultChecked={initial.wikipedia}
          hint="Search queries are sent to Wikipedia."
          className="col-start-1"
        />
        <Checkbox
          {...field("web")}
          disabled={!choices.web}
          defaultChecked={initial.web}
          hint={choices.web ? `Search queries are sent to ${choices.web}.` : setUp}
        />
      </fieldset>
      <fieldset
        aria-label="Sites"
        hidden={!brief.web}
        disabled={!brief.web}
        className="mt-3 grid min-w-0 gap-4 sm:grid-cols-2"
      >
        <TextField
          {...field("allowDomains")}
          defaultValue={initial.allowDomains.join(", ")}
          hint="Domains, with commas between. Empty allows all."
        />
        <TextField
          {...field("denyDomains")}
          defaultValue={initial.denyDomains.join(", ")}
          hint="Their subdomains are covered too."
        />
      </fieldset>
      <Disclosure summary={field("leaveOut").label} open={initial.leaveOut.length > 0} className="mt-3 border-t pt-1">
        <LeaveOut
          initial={initial.leaveOut}
          collectionIds={brief.collectionIds}
          findDocuments={choices.findDocuments}
        />
      </Disclosure>
    </Card>
  );
}
