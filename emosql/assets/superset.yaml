# The Superset dashboard. `datasets` and each chart's `params` are in Superset's own export format.
# A part is left out unless the snapshot has all that it `needs`.
# Superset keeps a chart that it has imported before: give a chart a new `key` when you change it.

datasets:
  shares:
    description: One row per story, series and emotion. Filter on series.
    main_dttm_col: published_at
    columns:
      - {column_name: id, type: VARCHAR, groupby: true, filterable: true}
      - {column_name: series, verbose_name: Series, type: VARCHAR, groupby: true, filterable: true}
      - {column_name: published_at, verbose_name: Published, type: TIMESTAMP, is_dttm: true, filterable: true}
      - {column_name: share, verbose_name: Share, type: DOUBLE, filterable: true}
      - {column_name: votes, verbose_name: Votes, type: DOUBLE, filterable: true}
      - {column_name: emotion, verbose_name: Emotion, type: VARCHAR, groupby: true, filterable: true}
      - {column_name: audience, verbose_name: Audience, type: VARCHAR, groupby: true, filterable: true}
      - {column_name: story, verbose_name: Story, type: VARCHAR, groupby: true, filterable: true}
      - {column_name: day, verbose_name: Day, type: VARCHAR, groupby: true, filterable: true}
      - {column_name: strength, type: DOUBLE}
      - column_name: place  # here, so that it counts after the dashboard's filters
        verbose_name: Rank
        type: BIGINT
        expression: row_number() over (partition by emotion order by strength desc, id)
    metrics:
      # A stack that rounding takes past 1 would stretch the axis to 120%.
      - {metric_name: mean_share, verbose_name: Mean share, expression: avg(share) * (1 - 1e-12), d3format: .0%}
      - {metric_name: stories, verbose_name: Stories, expression: count(*) / count(distinct emotion), d3format: ",d"}
  words:
    description: One row per emotion, with its most telling words.
    columns:
      - {column_name: position, type: INTEGER}
      - {column_name: emotion, verbose_name: Emotion, type: VARCHAR, groupby: true, filterable: true}
      - {column_name: words, verbose_name: "Words, the most telling first", type: VARCHAR}
  accuracy:
    description: One row per evaluation.
    columns:
      - {column_name: verdict, verbose_name: Verdict, type: VARCHAR}
      - {column_name: accuracy, verbose_name: Top emotion right, type: DOUBLE}
      - {column_name: baseline_accuracy, verbose_name: By guessing, type: DOUBLE}
      - {column_name: pearson, verbose_name: Correlation, type: DOUBLE}
      - {column_name: baseline_pearson, verbose_name: "By guessing ", type: DOUBLE}
      - {column_name: documents, verbose_name: Stories, type: BIGINT}
      - {column_name: tested_on, verbose_name: Tested on, type: VARCHAR}
      - {column_name: name, verbose_name: Test, type: VARCHAR}
      - {column_name: method, verbose_name: Method, type: VARCHAR}
      - {column_name: saved_at, type: TIMESTAMP}

label_colors: {stories: "#a9b1bc", Stories: "#a9b1bc"}

filters:
  - {name: Date, type: filter_time, needs: [dates], leaves: [words, accuracy]}
  - {name: Period, type: filter_timegrain, needs: [many days], leaves: [words, accuracy, mix, stories, audiences]}
  - name: Series
    description: voted is what readers chose. The others are saved predictions.
    type: filter_select
    column: series
    controls: {multiSelect: false, enableEmptyFilter: true}
    needs: [stories]
    leaves: [words, accuracy]
  - name: Audience
    type: filter_select
    column: audience
    controls: {multiSelect: true, searchAllOptions: true}
    needs: [audiences]
    leaves: [words, accuracy]
  - name: Emotion
    type: filter_select
    column: emotion
    controls: {multiSelect: true}
    needs: [stories]
    leaves: [accuracy]

rows:
  - - key: no-stories
      needs: [not stories]
      height: 10
      text: There are no stories yet. Load some, or save predictions. Then publish and import again.

  - - &trend
      key: trend
      needs: [dates, many days]
      title: Reactions over time
      description: Each emotion's mean share of a story's reactions. Every story counts once, however many votes it has.
      dataset: shares
      width: 8
      height: 54
      height_per_emotion: 0.8
      viz_type: echarts_timeseries_bar
      params: &over_time
        x_axis: published_at
        time_grain_sqla: P1W
        metrics: [mean_share]
        groupby: [emotion]
        adhoc_filters:
          - &any_date
            {clause: WHERE, expressionType: SIMPLE, subject: published_at, operator: TEMPORAL_RANGE, comparator: No filter}
          - {clause: WHERE, expressionType: SIMPLE, subject: published_at, operator: IS NOT NULL}
        row_limit: 50000
        stack: Stack
        truncate_metric: true
        show_legend: true
        legendType: scroll
        legendOrientation: top
        rich_tooltip: true
        tooltipSortByMetric: true
        showTooltipTotal: false
        showTooltipPercentage: false
        tooltipTimeFormat: "%Y-%m-%d"
        x_axis_time_format: "%-d %b %Y"
        y_axis_format: .0%
    # On a time axis a lone day's bar would be as wide as the gap to the next.
    - <<: *trend
      key: trend-of-days
      needs: [dates, not many days]
      params: {<<: *over_time, x_axis: day, x_axis_sort: name, x_axis_sort_asc: true}
    - key: mix
      needs: [stories]
      title: The average story
      description: Each emotion's mean share of a story's reactions.
      dataset: shares
      width: 4
      height: 54
      height_per_emotion: 0.8
      viz_type: echarts_timeseries_bar
      params:
        x_axis: emotion
        xAxisForceCategorical: true
        metrics: [mean_share]
        adhoc_filters: [*any_date]
        orientation: horizontal
        x_axis_sort: mean_share
        x_axis_sort_asc: true
        color_by_primary_axis: true
        show_value: true
        show_legend: false
        y_axis_format: .0%
        row_limit: 100

  - - &volume
      key: volume
      needs: [dates, many days]
      title: Stories behind each bar
      description: A period with few stories says little.
      dataset: shares
      width: 4
      height: 37
      viz_type: echarts_timeseries_bar
      params: &counts {<<: *over_time, metrics: [stories], groupby: [], show_legend: false, y_axis_format: SMART_NUMBER}
    - <<: *volume
      key: volume-of-days
      needs: [dates, not many days]
      params: {<<: *counts, x_axis: day, x_axis_sort: name, x_axis_sort_asc: true}
    - key: words
      title: Telling words
      description: The words whose stories lie furthest above the emotion's mean share, over all stories that were learned from.
      dataset: words
      width: 8
      height: 16
      height_per_emotion: 4.2
      viz_type: table
      params: &table
        query_mode: raw
        all_columns: [emotion, words]
        order_by_cols: ['["position", true]']
        allow_render_html: false
        show_cell_bars: false
        row_limit: 100

  - - key: accuracy
      title: How well do the words predict reactions?
      description: >-
        Guessing gives every story the average reactions, whatever its text. The verdict compares the two correlations
        of predicted with voted shares, and allows for chance.
      dataset: accuracy
      height: 22
      viz_type: table
      params:
        <<: *table
        all_columns: [verdict, accuracy, baseline_accuracy, pearson, baseline_pearson, documents, tested_on, name, method]
        order_by_cols: ['["saved_at", false]']
        column_config:
          accuracy: {d3NumberFormat: .0%, d3SmallNumberFormat: .0%}
          baseline_accuracy: {d3NumberFormat: .0%, d3SmallNumberFormat: .0%}
          pearson: {d3NumberFormat: .2f, d3SmallNumberFormat: .2f}
          baseline_pearson: {d3NumberFormat: .2f, d3SmallNumberFormat: .2f}
          documents: {d3NumberFormat: ",d"}

  - - key: stories
      needs: [stories]
      title: Stories with the strongest reactions
      description: Each emotion's first stories, by its votes times its share. A predicted series has only the share.
      dataset: shares
      height: 62
      viz_type: table
      params:
        <<: *table
        all_columns: [place, emotion, story, share, votes, published_at]
        order_by_cols: ['["place", true]', '["strength", false]']
        adhoc_filters: [*any_date]
        table_timestamp_format: "%Y-%m-%d"
        column_config:
          share: {d3NumberFormat: .0%, d3SmallNumberFormat: .0%}
          votes: {d3NumberFormat: ",~f"}
          published_at: {columnWidth: 100}

  - - key: audiences
      needs: [large audiences]
      title: How audiences differ
      description: Each emotion's mean share of a story's reactions, for each audience with 10 or more stories.
      dataset: shares
      height: 64
      viz_type: echarts_timeseries_bar
      params:
        <<: *over_time
        x_axis: audience
        xAxisForceCategorical: true
        xAxisLabelRotation: 45
        xAxisLabelInterval: "0"
        adhoc_filters:
          - *any_date
          - {clause: WHERE, expressionType: SIMPLE, subject: audience, operator: IS NOT NULL}
          - {clause: HAVING, expressionType: SQL, sqlExpression: count(*) >= 10}
