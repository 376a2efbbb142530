import { useSearchParams } from "react-router";

type Change = Record<string, string | number | undefined>;

/** Keeps a list's filters and page in the address, so that a reload or a link shows the same list. */
export function useSearch() {
  const [params, setParams] = useSearchParams();
  const search: Record<string, string | undefined> = Object.fromEntries(params);
  function setSearch(change: Change) {
    // Read from the address itself: a delayed change must not undo one made since.
    const merged = { ...Object.fromEntries(new URLSearchParams(location.search)), page: undefined, ...change };
    const kept = Object.entries(merged).filter(([, value]) => value !== undefined && value !== "");
    setParams(
      kept.map(([name, value]): [string, string] => [name, String(value)]),
      { replace: true },
    );
  }
  return [search, setSearch] as const;
}
