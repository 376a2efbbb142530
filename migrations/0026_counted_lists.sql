-- min and max now count a list field's entries. Until now they did nothing there, and a field that was once
-- a number may still have them. A revision is sealed and cannot change, so such a one is read from a copy without.
ALTER TABLE revisions ADD COLUMN amended json;

CREATE FUNCTION uncounted(items jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
BEGIN
    RETURN (
        SELECT coalesce(jsonb_agg(
            CASE WHEN item ->> 'type' IN ('checkbox', 'user', 'file', 'image', 'table') THEN item - 'min' - 'max' ELSE item END
            || CASE WHEN item ? 'columns' THEN jsonb_build_object('columns', uncounted(item -> 'columns')) ELSE '{}' END
            ORDER BY place), '[]')
        FROM jsonb_array_elements(items) WITH ORDINALITY listed (item, place));
END $$;

UPDATE revisions SET amended = jsonb_set(flow::jsonb, '{formItems}', uncounted((flow -> 'formItems')::jsonb))
WHERE CASE WHEN json_typeof(flow -> 'formItems') = 'array'
    THEN uncounted((flow -> 'formItems')::jsonb) <> (flow -> 'formItems')::jsonb END;

DROP FUNCTION uncounted;
