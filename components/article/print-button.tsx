"use client";

import type { ReactNode } from "react";
import { Button } from "#components/ui/button";

export function PrintButton(): ReactNode {
  return <Button onClick={() => window.print()}>Print</Button>;
}
