import type { ReactNode } from "react";
import { PanelBody, PanelHead } from "#components/article/columns";
import { Button } from "#components/ui/button";
import { Eyebrow } from "#components/ui/card";
import { Chip, Kbd } from "#components/ui/chip";
import { Notice } from "#components/ui/notice";
import { isPlainlySupported } from "#lib/domain/review/audit-rows";
import { plural } from "#lib/domain/text/plural";
import { OtherChanges } from "./changes";
import type { DeskState } from "./use-desk";
import { flagName } from "./verdict";

const REASON_NAMES = { suggestion: "Wording suggested", changed: "Changed", "spot-check": "Spot check" };

const KEYS = [
  ["J K", "Next and back, worst first"],
  ["N P", "Next and previous in the text"],
  ["A R U", "Accept, reject, undo"],
  ["C", "Write a note; Enter saves it"],
  ["W E", "The source’s words; other words"],
  ["B", "Accept all that are supported"],
  ["T", "Return it, or send it for review"],
  ["S", "Sign off"],
  ["Esc", "This list"],
] as const;

/** What is left to do, shown while no sentence is chosen. */
export function Overview({ desk }: { desk: DeskState }): ReactNode {
  const { rows, queue, todo, review } = desk;
  const sound = rows.filter(isPlainlySupported).length;
  const open = queue.flatMap((row) => {
    const queuedFor = todo.get(row.sentence.id);
    return queuedFor ? [{ row, queuedFor }] : [];
  });
  return (
    <>
      <PanelHead>
        <Eyebrow as="h2">To do · {open.length}</Eyebrow>
      </PanelHead>
      <PanelBody>
        {desk.linkIsDead && <Notice tone="warn">The sentence that this link leads to is no longer in the text.</Notice>}
        {open.length === 0 && (
          <Notice tone="good" title="Nothing needs a look">
            {review.state === "signed"
              ? "This revision is signed."
              : (desk.blockers[0]?.text ?? `Revision ${desk.revision} is ready to be signed. Press S to sign it.`)}
          </Notice>
        )}
        <ul className="-mx-2 empty:hidden">
          {open.map(({ row, queuedFor }) => (
            <li key={row.sentence.id}>
              <button
                type="button"
                className="block w-full rounded-lg p-2 text-start -outline-offset-2 hover:bg-wash"
                onClick={() => desk.select(row.sentence.id)}
              >
                <Chip tone={queuedFor !== "flagged" ? "info" : row.concerns.includes("contradicted") ? "bad" : "warn"}>
                  {queuedFor === "flagged" ? flagName(row) : REASON_NAMES[queuedFor]}
                </Chip>
                <span dir="auto" className="mt-1 line-clamp-2 font-serif text-[0.9375rem]">
                  {row.sentence.text}
                </span>
              </button>
            </li>
          ))}
        </ul>
        {review.state !== "signed" && <OtherChanges changes={desk.otherChanges} />}
        {sound > 0 && (
          <div>
            <Button aria-keyshortcuts="B" onClick={() => desk.sendForArticle(desk.actions.acceptSupported)}>
              Accept {plural(sound, "supported sentence")} <Kbd>B</Kbd>
            </Button>
            <p className="mt-1.5 text-muted text-xs">
              It is recorded as a bulk decision, and stands for no spot check.
            </p>
          </div>
        )}
        <div className="border-t pt-4 max-lg:hidden">
          <Eyebrow as="h3">Keys</Eyebrow>
          <dl className="mt-2 space-y-1.5 text-muted">
            {KEYS.map(([keys, meaning]) => (
              <div key={keys} className="flex items-center gap-3">
                <dt className="flex w-16 gap-1">
                  {keys.split(" ").map((key) => (
                    <Kbd key={key}>{key}</Kbd>
                  ))}
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        </div>
      </PanelBody>
    </>
  );
}
