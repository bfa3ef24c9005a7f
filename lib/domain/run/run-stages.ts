import { plural } from "#lib/domain/text/plural";
import type { Brief } from "./brief";
import { countFacts } from "./interviews";
import type { RunView } from "./run-view";

/** `progress` goes from 0 to 1. */
export type Stage = { name: string; detail: string; progress: number };

function interviewStage(view: RunView, brief: Brief): Stage {
  const closed = view.interviews.flatMap(({ turns }) => turns.flatMap(({ facts }) => (facts ? [facts] : [])));
  const forgone = view.interviews.map(({ endedEarly, turns }) => (endedEarly ? brief.turns - turns.length : 0));
  const most = (view.personas?.length ?? brief.perspectives + 1) * brief.turns;
  const planned = Math.max(most - forgone.reduce((sum, turns) => sum + turns, 0), closed.length, 1);
  const over = view.interviewsOver || view.status === "no-evidence";
  const questions = over ? plural(closed.length, "question") : `${closed.length} of ${plural(planned, "question")}`;
  return {
    name: "Interviews",
    detail: closed.length ? `${questions} · ${plural(countFacts(closed.flat()), "fact")}` : "",
    progress: over ? 1 : closed.length / planned,
  };
}

function outlineStage({ draftOutline, revisedOutline, settledOutline }: RunView): Stage {
  const name = "Outline";
  if (settledOutline) return { name, detail: plural(settledOutline.length, "section"), progress: 1 };
  if (revisedOutline) return { name, detail: "revised", progress: 0.7 };
  return { name, detail: draftOutline?.length ? "draft ready" : "", progress: 0 };
}

function polishStage({ lead, published, checked }: RunView): Stage {
  const name = "Polish and check";
  if (checked) return { name, detail: "checked", progress: 1 };
  if (published) return { name, detail: "article saved", progress: 0.6 };
  return { name, detail: lead ? "lead written" : "", progress: lead ? 0.3 : 0 };
}

/** How far a run has come through STORM's five stages. */
export function stagesOf(view: RunView, brief: Brief): Stage[] {
  const panel = view.personas?.length ?? (view.interviewsOver ? view.interviews.length : 0);
  const written = Object.keys(view.written).length;
  const sections = view.settledOutline?.length;
  const panelWaits = view.status === "waiting" && !view.revisedOutline;
  return [
    { name: "Perspectives", detail: panel ? `${panel} chosen` : "", progress: panelWaits ? 0.7 : Math.min(panel, 1) },
    interviewStage(view, brief),
    outlineStage(view),
    { name: "Sections", detail: sections ? `${written} of ${sections}` : "", progress: written / (sections || 1) },
    polishStage(view),
  ];
}
