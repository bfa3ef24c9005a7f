import { z } from "zod";
import { Problem } from "../problem";

export const roleSchema = z.enum(["admin", "writer", "reviewer"]);
export type Role = z.infer<typeof roleSchema>;

/** `review` decides, suggests wording and signs. `write` edits, shares and spends. `admin` is settings and members. */
export type Permission = "read" | "review" | "write" | "admin";

export type Member = { id: string; name: string; role: Role };

/** The one person of an app that has no accounts. */
export const LOCAL_MEMBER: Member = { id: "local", name: "Local user", role: "admin" };

/** Whoever can run a command holds the data folder, and so may do everything. */
export const COMMAND_LINE: Member = { ...LOCAL_MEMBER, name: "Command line" };

export const isNameless = ({ name }: Pick<Member, "name">): boolean => name === LOCAL_MEMBER.name;

const PERMISSIONS: Record<Role, Permission[]> = {
  admin: ["read", "review", "write", "admin"],
  writer: ["read", "review", "write"],
  reviewer: ["read", "review"],
};

export function can(member: Pick<Member, "role">, permission: Permission): boolean {
  return PERMISSIONS[member.role].includes(permission);
}

export function admit(member: Member | null, permission: Permission): Member {
  if (!member) throw new Problem("unauthenticated", "You are signed out. Reload the page to sign in.");
  if (can(member, permission)) return member;
  throw new Problem("forbidden", `A ${member.role} cannot do this. Ask an admin for another role.`);
}
