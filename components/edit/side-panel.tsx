"use client";

import { type ReactNode, useState } from "react";
import { Button } from "#components/ui/button";
import { Card } from "#components/ui/card";

type Pane = { name: string; count?: number; content: ReactNode };

/** Every pane stays mounted, so that a half-typed instruction or a running search survives a look at another. */
export function SidePanel({ panes, children }: { panes: Pane[]; children: ReactNode }): ReactNode {
  const [shown, setShown] = useState(panes[0]?.name);
  return (
    <div className="flex min-w-0 flex-col gap-3 lg:sticky lg:top-3 lg:max-h-[calc(100vh-9rem)]">
      <Card aria-label="Evidence and tools" className="flex min-h-0 flex-col">
        <div className="mb-2 flex flex-wrap gap-1">
          {panes.map(({ name, count }) => (
            <Button
              key={name}
              size="small"
              variant={name === shown ? "secondary" : "quiet"}
              aria-pressed={name === shown}
              onClick={() => setShown(name)}
            >
              {count ? `${name} (${count})` : name}
            </Button>
          ))}
        </div>
        {panes.map(({ name, content }) => (
          <div key={name} hidden={name !== shown} className="relative -mx-1 min-h-0 overflow-y-auto p-1">
            {content}
          </div>
        ))}
      </Card>
      {children}
    </div>
  );
}
