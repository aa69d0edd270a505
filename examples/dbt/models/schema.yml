version: 2

models:
  - name: scored_posts
    columns:
      - name: id
        data_tests: [unique, not_null]
