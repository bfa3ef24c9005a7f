import { saveApiToken } from "#db/team/api-tokens";
import { hashOf, newSecret } from "./secret";

/** The token itself, which cannot be shown again. Its prefix lets a secret scanner know it. */
export async function createApiToken(memberId: string, name: string): Promise<string> {
  const token = `stormdesk_${newSecret()}`;
  await saveApiToken({ memberId, name, secretHash: hashOf(token) });
  return token;
}
