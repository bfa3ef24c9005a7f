import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { Machines } from "#components/settings/machines";
import { machines } from "#lib/operations/settings";

export const metadata: Metadata = { title: "Machines" };

export default async function MachinesPage(): Promise<ReactNode> {
  const member = await requireAccess("admin");
  return <Machines status={await machines(member, {})} />;
}
