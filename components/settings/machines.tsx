import type { ReactNode } from "react";
import type { KindStatus, NodeStatus, QueueStatus } from "#lib/domain/models/queue-status";
import { plural } from "#lib/domain/text/plural";
import { AutoRefresh } from "../ui/auto-refresh";
import { Eyebrow } from "../ui/card";
import { Chip } from "../ui/chip";
import { EmptyState } from "../ui/empty-state";
import { Notice } from "../ui/notice";
import { Table } from "../ui/table";

const withoutPublisher = (label: string) => label.replace(/^.*\//, "");

function Nodes({ nodes, kinds }: { nodes: NodeStatus[]; kinds: number }): ReactNode {
  return (
    <section className="grid min-w-0 gap-2">
      <Eyebrow as="h2">Nodes</Eyebrow>
      <Table label="Nodes">
        <thead>
          <tr>
            <th>Node</th>
            <th>Takes</th>
            <th>Jobs done</th>
          </tr>
        </thead>
        <tbody>
          {nodes.map(({ id, name, cores, done, takes, differs }) => (
            <tr key={id}>
              <th scope="row" className="wrap-anywhere">
                <bdi>{name}</bdi>
                <span className="block font-normal text-muted text-xs">{plural(cores, "core")}</span>
              </th>
              <td>
                {takes.length === kinds ? "Every kind of job" : `${takes.length} of ${kinds} kinds of job`}
                {differs.length > 0 && (
                  <p className="wrap-anywhere mt-1 text-muted text-xs">
                    <Chip tone="warn">Differs from this host</Chip> {differs.map(withoutPublisher).join(", ")}
                  </p>
                )}
              </td>
              <td className="tabular-nums">{done.toLocaleString("en")}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </section>
  );
}

function Backlog({ kinds }: { kinds: KindStatus[] }): ReactNode {
  return (
    <section className="grid min-w-0 gap-2">
      <Eyebrow as="h2">Backlog</Eyebrow>
      <Table label="Backlog">
        <thead>
          <tr>
            <th>Kind of job</th>
            <th>Waiting</th>
            <th>Under way</th>
          </tr>
        </thead>
        <tbody>
          {kinds.map(({ label, nodes, waiting, active }) => (
            <tr key={label}>
              <th scope="row" className="wrap-anywhere">
                {withoutPublisher(label)}
                <span className="block font-normal text-muted text-xs">
                  {nodes ? `On ${plural(nodes, "node")}` : "On this machine"}
                </span>
              </th>
              <td className="tabular-nums">{waiting.toLocaleString("en")}</td>
              <td className="tabular-nums">{active.toLocaleString("en")}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </section>
  );
}

function Summary({ address, nodes }: { address: string; nodes: NodeStatus[] }): ReactNode {
  const working = nodes.filter(({ takes }) => takes.length).length;
  if (working) {
    return (
      <Notice title={`${plural(working, "compute node")} at work`}>
        Passages, sentences, questions and scanned pages are sent to the nodes through {address}.
      </Notice>
    );
  }
  return (
    <Notice tone="warn" title={nodes.length ? "No node takes this host’s jobs" : "No compute node is connected"}>
      This machine does the work itself. Run <code>stormdesk compute</code> of this release on another, with{" "}
      <code>STORMDESK_QUEUE_URL</code> naming {address}.
    </Notice>
  );
}

export function Machines({ status }: { status: QueueStatus }): ReactNode {
  if (status.state === "off") {
    return (
      <EmptyState title="This machine does all the work">
        To share embedding, checking and text recognition with others, set <code>STORMDESK_QUEUE_URL</code> to a Valkey
        or Redis server, restart Stormdesk, and run <code>stormdesk compute</code> on each of them.
      </EmptyState>
    );
  }
  return (
    <div className="grid gap-5">
      <AutoRefresh />
      {status.state === "unusable" ? (
        <Notice tone="bad" title="This machine does the work itself">
          {status.message}
        </Notice>
      ) : (
        <>
          <Summary address={status.address} nodes={status.nodes} />
          {status.nodes.length > 0 && <Nodes nodes={status.nodes} kinds={status.kinds.length} />}
          <Backlog kinds={status.kinds} />
        </>
      )}
    </div>
  );
}
