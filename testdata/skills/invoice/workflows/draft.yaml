name: Draft an invoice
nodes:
  - id: hours
    type: drive-read
    path: "timesheets/{{client}}/{{month}}.md"
    saveTo: timesheet
  - id: write
    type: command
    prompt: "Write an invoice to {{client}} for these hours: {{timesheet}}"
    saveTo: invoice
