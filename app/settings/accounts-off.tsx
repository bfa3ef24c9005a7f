import type { ReactNode } from "react";
import { EmptyState } from "#components/ui/empty-state";
import { commandLine } from "#lib/processes/command-line";

export function AccountsOff({ children }: { children: ReactNode }): ReactNode {
  return (
    <EmptyState title="Accounts are off">
      <p>Only this machine can reach Stormdesk, so {children}. To work as a team, start it with a public address:</p>
      <code className="my-3 block rounded-md bg-wash p-2 text-ink text-xs">
        {commandLine("serve --public-url https://docs.example.com")}
      </code>
      <p>It then prints a link that makes the first admin. Everything you have made stays.</p>
    </EmptyState>
  );
}
