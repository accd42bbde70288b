/**
 * The statements with which a migration creates a table of versioned records.
 * Released migrations depend on this text: change the layout in a new migration, never here.
 */
export function recordTableSql(name: string, ownColumns: string): string {
  return `
    CREATE TABLE ${name} (
      digest bigint NOT NULL,
      revision bigint NOT NULL,
      part_id integer NOT NULL,
      from_version integer NOT NULL,
      to_version integer,
      tlp smallint NOT NULL,
      key text COLLATE "C" NOT NULL,
      ${ownColumns}
    );
    CREATE INDEX ${name}_by_key ON ${name} (part_id, key);
    CREATE INDEX ${name}_superseded ON ${name} (to_version) WHERE to_version IS NOT NULL;`;
}
