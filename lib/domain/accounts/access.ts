import { z } from "zod";

export const roleSchema = z.enum(["admin", "writer", "reviewer"]);
export type Role = z.infer<typeof roleSchema>;

/** `review` decides, suggests wording and signs. `write` edits, shares and spends. `admin` is settings and members. */
export type Permission = "read" | "review" | "write" | "admin";

export type Member = { id: string; name: string; role: Role };

/** The one person of an app that has no accounts. */
export const LOCAL_MEMBER: Member = { id: "local", name: "Local user", role: "admin" };

const PERMISSIONS: Record<Role, Permission[]> = {
  admin: ["read", "review", "write", "admin"],
  writer: ["read", "review", "write"],
  reviewer: ["read", "review"],
};

export function can(member: Pick<Member, "role">, permission: Permission): boolean {
  return PERMISSIONS[member.role].includes(permission);
}
