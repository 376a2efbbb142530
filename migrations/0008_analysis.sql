-- The grounds of each choice that a step made, with the values that its conditions saw.
ALTER TABLE journal ADD whys json NOT NULL DEFAULT '[]';
