from lexsig.cli import main

raise SystemExit(main())
