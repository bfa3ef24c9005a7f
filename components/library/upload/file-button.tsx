"use client";

import { type ReactNode, useRef } from "react";
import { Button, type ButtonLook } from "#components/ui/button";
import { chosenFiles } from "./picked-files";
import type { Picked } from "./send-file";

type Props = ButtonLook & {
  choose: "file" | "files" | "folder";
  disabled?: boolean;
  onPick: (files: Picked[]) => void;
  children: ReactNode;
};

export function FileButton({ choose, onPick, ...button }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={choose !== "file"}
        {...(choose === "folder" && { webkitdirectory: "" })}
        onChange={({ currentTarget }) => {
          onPick(chosenFiles(currentTarget.files));
          // Or choosing the same file again would be no change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
