"use client";

import { type ReactNode, useRef } from "react";
import { Button, type ButtonLook } from "#components/ui/button";
import type { Keep } from "#lib/domain/library/formats";
import { chosenFiles } from "./picked-files";
import type { Picked } from "./send-file";

type Props = ButtonLook & {
  choose: "file" | "files" | "folder";
  disabled?: boolean;
  keep?: Keep;
  onPick: (files: Picked[]) => void;
  children: ReactNode;
};

export function FileButton({ choose, keep, onPick, ...button }: Props): ReactNode {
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
          onPick(chosenFiles(currentTarget.files, keep));
          // Or choosing the same file again would be no change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
