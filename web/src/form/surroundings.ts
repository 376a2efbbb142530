import { createContext } from "react";
import type { FormValues } from "../api/types";
import type { FormSource } from "./useEvaluation";

/** What a control needs to know of the form around it, however deep it lies. */
export const Surroundings = createContext<{
  source?: FormSource;
  /** By a field's key, or "lines.item" for a column. */
  defaults?: FormValues;
  /** The results are those of the form as it was a moment ago. */
  stale?: boolean;
}>({});
