import type { ReactNode } from "react";
import { Loading } from "#components/ui/loading";
import type { Brief } from "#lib/domain/run/brief";
import { mergeInterviews } from "#lib/domain/run/interviews";
import { BASIC_FACT_WRITER } from "#lib/domain/run/research";
import type { InterviewView } from "#lib/domain/run/run-view";
import { InterviewPane } from "./interview-pane";
import { PaneGrid } from "./pane";
import type { LiveState } from "./use-run";

type Props = Pick<LiveState, "view" | "scratch"> & { brief: Brief; asked: InterviewView[] };

export function Interviews({ view, scratch, brief, asked }: Props): ReactNode {
  const live = view.status === "running";
  const panel = view.personas ?? [BASIC_FACT_WRITER];
  const seated = panel.map((persona) => ({ persona, turns: [], endedEarly: false }));
  const unfilled = !view.personas && (live || view.status === "queued") ? brief.perspectives : 0;
  const seats = Array.from({ length: unfilled }, (_, index) => `seat-${index}`);
  const interviews = mergeInterviews([...seated, ...view.interviews, ...asked]);
  const onPanel = ({ persona }: InterviewView) => panel.some(({ id }) => id === persona.id);
  const pane = (interview: InterviewView) => (
    <InterviewPane
      key={interview.persona.id}
      interview={interview}
      turnLimit={!view.interviewsOver && onPanel(interview) ? brief.turns : null}
      live={live}
      scratch={scratch}
    />
  );
  const note = Object.entries(scratch).find(([key, step]) => !/\/t\d+\//.test(key) && step.note)?.[1].note;
  return (
    <PaneGrid>
      {interviews.filter(onPanel).map(pane)}
      {seats.map((seat) => (
        <div key={seat} className="grid h-84 place-items-center rounded-xl border border-dashed p-4">
          <Loading>{note ?? (live ? "Choosing a perspective…" : "Waiting in the queue…")}</Loading>
        </div>
      ))}
      {interviews.filter((interview) => !onPanel(interview)).map(pane)}
    </PaneGrid>
  );
}
