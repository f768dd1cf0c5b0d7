when: {expression: anger}
say:
  en:
    - Are you feeling cross? Let's take a slow breath.
    - Is something annoying you? We can go slowly.
  fr:
    - Tu es en colère ? Respirons doucement.
    - Quelque chose t'énerve ? On peut ralentir.
motion: calm
eyes: green
cooldown: 25
after: 0.5
