import type { ReactNode } from "react";
import { type Collection, LIBRARY_LIMITS } from "#lib/domain/library/library";
import type { Outcome } from "#lib/domain/problem";
import { ActionButton } from "../ui/action-button";
import { ActionForm, SubmitButton } from "../ui/action-form";
import { DialogButton } from "../ui/dialog";
import { TextField } from "../ui/field";

type Save = (form: FormData) => Promise<Outcome<unknown>>;

export function NewCollection({ action }: { action: Save }): ReactNode {
  return (
    <DialogButton label="New collection" title="New collection" variant="primary">
      <ActionForm action={action} className="grid gap-4">
        <TextField label="Name" name="name" required maxLength={LIBRARY_LIMITS.name} placeholder="Support handbook" />
        <SubmitButton className="justify-self-end">Create</SubmitButton>
      </ActionForm>
    </DialogButton>
  );
}

type SettingsProps = { collection: Collection; save: Save; remove?: () => Promise<Outcome> };

export function CollectionSettings({ collection: { name, baseUrl }, save, remove }: SettingsProps): ReactNode {
  const body =
    "Its documents are erased, except those that a run has retrieved: they stay, so that no article loses its trail.";
  return (
    <>
      <DialogButton label="Name and address" title="Name and address">
        <ActionForm action={save} className="grid gap-4">
          <TextField label="Name" name="name" required maxLength={LIBRARY_LIMITS.name} defaultValue={name} />
          <TextField
            label="Public base address"
            name="baseUrl"
            type="url"
            defaultValue={baseUrl ?? ""}
            placeholder="https://docs.example.com/handbook/"
            hint="Where these documents are published, if they are. References and relative links then lead there: billing/refunds.md to …/billing/refunds."
          />
          <SubmitButton className="justify-self-end">Save</SubmitButton>
        </ActionForm>
      </DialogButton>
      {remove && (
        <ActionButton
          variant="quiet"
          action={remove}
          pendingLabel="Deleting…"
          confirm={{ title: `Delete “${name}”?`, body, label: "Delete collection" }}
        >
          Delete
        </ActionButton>
      )}
    </>
  );
}
