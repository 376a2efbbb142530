-- Blank for a request whose flow has no numberFormat.
ALTER TABLE instances ADD COLUMN number text NOT NULL DEFAULT '';
