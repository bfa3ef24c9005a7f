import type { ReactNode } from "react";
import { act } from "#app/act";
import { QuestionUpload } from "#components/gaps/question-upload";
import { ActionButton } from "#components/ui/action-button";
import { Time } from "#components/ui/time";
import { listQuestionLists } from "#db/answers/question-lists";
import type { Collection } from "#lib/domain/library/library";
import { costOf } from "#lib/domain/models/money";
import { plural } from "#lib/domain/text/plural";
import { SAMPLE_COLLECTION } from "#lib/library/sample";
import { configuredModels } from "#lib/models/chat/settings";

/** The expert's instructions with the sections that it reads, and a short answer. */
const TYPICAL_QUESTION = { inputTokens: 3800, outputTokens: 300 };

/** The form for a new file, and the files so far. */
export async function QuestionFiles({ collection }: { collection: Collection }): Promise<ReactNode> {
  const tier = (await configuredModels().catch(() => null))?.fast;
  const lists = await listQuestionLists(collection.id);
  return (
    <div className="space-y-3">
      <QuestionUpload
        collection={collection.name}
        model={tier ? { name: tier.model, cost: costOf(TYPICAL_QUESTION, tier) } : null}
      />
      {collection.name === SAMPLE_COLLECTION && !lists.length && (
        <ActionButton action={act("gaps.trySample", {})}>Try sample tickets</ActionButton>
      )}
      {lists.length > 0 && (
        <ul aria-label="Files" className="divide-y border-t">
          {lists.map(({ id, name, author, createdAt, questions }) => {
            const confirm = {
              title: "Remove this file’s questions?",
              body: `The questions of ${name} no longer count. Those that were also asked elsewhere stay.`,
              label: "Remove the questions",
            };
            return (
              <li key={id} className="flex flex-wrap items-center gap-x-3 py-2 last:pb-0">
                <p className="min-w-0 flex-1">
                  <bdi>{name}</bdi>{" "}
                  <span className="text-muted text-xs">
                    {plural(questions, "question")} · <bdi>{author}</bdi> · <Time at={createdAt} />
                  </span>
                </p>
                <ActionButton
                  variant="quiet"
                  size="small"
                  action={act("gaps.removeList", { list: id })}
                  confirm={confirm}
                >
                  Remove
                </ActionButton>
              </li>
            );
          })}
        </ul>
      )}
    </div>
  );
}
