import type { ReactNode } from "react";
import { type Call, JOBS } from "#lib/domain/models/call";
import { dollars } from "#lib/domain/models/money";
import { Card } from "../ui/card";
import { CopyButton } from "../ui/copy-button";
import { Disclosure } from "../ui/disclosure";
import { Notice } from "../ui/notice";
import { Time } from "../ui/time";
import { CallOutcome, duration, tokenCount } from "./call-list";

function Verbatim({ children }: { children: string }): ReactNode {
  return (
    <pre className="whitespace-pre-wrap font-mono text-xs leading-relaxed [overflow-wrap:anywhere]">{children}</pre>
  );
}

function TextCard({ title, text }: { title: string; text: string }): ReactNode {
  const copy = (
    <CopyButton size="small" variant="quiet" text={text}>
      Copy
    </CopyButton>
  );
  return (
    <Card title={title} aria-label={title} aside={text && copy}>
      {text ? <Verbatim>{text}</Verbatim> : <p className="text-muted">Nothing has arrived.</p>}
    </Card>
  );
}

export function CallDetail({ call }: { call: Call }): ReactNode {
  const cached = call.cacheReadTokens ? ` (${call.cacheReadTokens.toLocaleString("en")} cached)` : "";
  const facts: [string, ReactNode][] = [
    ["Outcome", <CallOutcome key="outcome" call={call} />],
    ["Counted as", call.kind],
    ["Model", `${call.model} (${JOBS[call.job].tier})`],
    ["Server", call.server],
    ["Sent", <Time key="sent" at={call.startedAt} />],
    ["Time", duration(call)],
    ["Tokens", `${tokenCount(call, "inputTokens")} in${cached}, ${tokenCount(call, "outputTokens")} out`],
    ["Cost", call.cost === null ? "No prices set" : `${call.status === "sent" ? "At most " : ""}${dollars(call.cost)}`],
  ];
  return (
    <div className="grid gap-4">
      <Card>
        <dl className="grid grid-cols-2 gap-x-6 gap-y-3 sm:grid-cols-4">
          {facts.map(([name, value]) => (
            <div key={name} className="min-w-0">
              <dt className="text-muted text-xs">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </Card>
      {call.error && <Notice tone={call.status === "failed" ? "bad" : "warn"}>{call.error}</Notice>}
      <TextCard title="Reply" text={call.reply} />
      <TextCard title="Instructions" text={call.instructions} />
      <TextCard title="Input" text={call.input} />
      {call.schema && (
        <Disclosure summary="The reply’s JSON schema">
          <Verbatim>{JSON.stringify(call.schema, null, 2)}</Verbatim>
        </Disclosure>
      )}
    </div>
  );
}
