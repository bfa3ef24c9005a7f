export type NodeStatus = {
  id: string;
  name: string;
  cores: number;
  /** Jobs since it started. */
  done: number;
  /** The kinds of job that it takes from this host, and those of which it has another version. */
  takes: string[];
  differs: string[];
};

export type KindStatus = { label: string; nodes: number; waiting: number; active: number };

export type QueueStatus =
  | { state: "off" }
  | { state: "unusable"; message: string }
  | { state: "connected"; address: string; nodes: NodeStatus[]; kinds: KindStatus[] };
