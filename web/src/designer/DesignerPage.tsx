import { useState } from "react";
import { useLocation, useParams } from "react-router";
import { useGet } from "../api/hooks";
import { Loaded } from "../ui/Loaded";
import { Designer } from "./Designer";

/** The address changes as a draft gets its id or a tab is picked. The sitting, kept in the history's state, does not. */
export function DesignerPage() {
  const { key, state } = useLocation();
  const sitting: string = state?.sitting ?? key;
  return <Sitting key={sitting} sitting={sitting} />;
}

function Sitting({ sitting }: { sitting: string }) {
  const [id] = useState(useParams().id);
  const [generated] = useState(useLocation().state?.generated);
  const query = useGet(
    "/workflow/definition/{flowId}",
    { path: { flowId: Number(id) } },
    { enabled: id !== "new", gcTime: 0 },
  );
  if (id === "new") return <Designer sitting={sitting} generated={generated} />;
  return <Loaded query={query}>{(definition) => <Designer sitting={sitting} opened={definition} />}</Loaded>;
}
