import type { ReactNode } from "react";
import { ScriptedButton } from "./scripted-button";

type Props<Option> = { label: string; options: Option[]; value: Option; onChange: (option: Option) => void };

/** Switches between a few views of one thing. */
export function Segments<Option extends string>({ label, options, value, onChange }: Props<Option>): ReactNode {
  return (
    <fieldset aria-label={label} className="inline-flex rounded-lg bg-wash p-0.5">
      {options.map((option) => (
        <ScriptedButton
          key={option}
          aria-pressed={option === value}
          onClick={() => onChange(option)}
          className="rounded-md px-2.5 py-1 font-medium text-muted text-xs aria-pressed:bg-card aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {option}
        </ScriptedButton>
      ))}
    </fieldset>
  );
}
