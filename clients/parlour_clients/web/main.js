// The browser client starts here. docs/architecture.md says how its parts fit together.

import { raiseAlerts } from "./alerts.js";
import { stayConnected } from "./connection.js";
import { accountPage } from "./pages/account.js";
import { historyPage } from "./pages/history.js";
import { homePage } from "./pages/home.js";
import { leadersPage } from "./pages/leaders.js";
import { newTablePage } from "./pages/new-table.js";
import { peoplePage } from "./pages/people.js";
import { playerPage } from "./pages/player.js";
import { replayPage } from "./replay/page.js";
import { startRouter } from "./router.js";
import { followSeeks } from "./seeks.js";
import { beginSession } from "./session.js";
import { drawShell } from "./shell.js";
import { tablePage } from "./table/page.js";
import { followTables } from "./table/state.js";
import { followTheme } from "./theme.js";

followTheme();
drawShell();
followTables();
followSeeks();
raiseAlerts();
startRouter({
  "": homePage,
  new: newTablePage,
  t: tablePage,
  replay: replayPage,
  people: peoplePage,
  players: playerPage,
  leaders: leadersPage,
  history: historyPage,
  me: accountPage,
});
stayConnected(beginSession);
