import type { ReactNode } from "react";
import { AppShell } from "#components/ui/app-shell";

/** The layout of every folder whose pages belong to the desk. Public and sign-in pages go without. */
export default function Shell({ children }: { children: ReactNode }): ReactNode {
  return <AppShell canWrite>{children}</AppShell>;
}
