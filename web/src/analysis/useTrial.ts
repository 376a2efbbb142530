import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSettled } from "../ui/useSettled";

/**
 * Asks a question that changes nothing, and again whenever its input comes to rest. The last answer stays
 * meanwhile, as "stale".
 */
export function useTrial<Input, Reply>(name: string, input: Input, ask: (input: Input) => Promise<Reply>) {
  const text = JSON.stringify(input);
  const settled = useSettled(text);
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: [name, settled],
    queryFn: () => ask(JSON.parse(settled)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { data, error, refetch, stale: text !== settled || isPlaceholderData };
}
