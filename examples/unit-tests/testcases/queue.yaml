cases:
  - { suite: queue/test_public.py, sample: true }
  - { suite: queue/test_hidden.py, hint: Try a queue that is full or empty. }
