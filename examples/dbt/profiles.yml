newsroom:
  target: local
  outputs:
    local:
      type: duckdb
      path: warehouse.duckdb
      attach:
        - path: "{{ env_var('EMOSQL_SNAPSHOT', 'bi.duckdb') }}"
          alias: emo
          read_only: true
