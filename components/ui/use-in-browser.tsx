import { useSyncExternalStore } from "react";

const never = () => () => {};

/** False until scripts have taken over the server's HTML, which hears no event and knows nothing that a browser kept. */
export const useInBrowser = (): boolean =>
  useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
